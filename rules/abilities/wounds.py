"""The outcomes that take or give hit points and ability points."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules.abilities.amounts import dice_for, user_of
from rules.model.ability import Cure, DamagePart, DealDamage, HarmScore
from rules.model.amounts import Scaled
from rules.model.announced import Announced
from rules.model.base import CreatureId
from rules.model.events import Unaffected
from rules.model.keywords import EXTRAORDINARY
from rules.model.sheet import Sheet
from rules.resolution import Resolution
from rules.srd import scores
from rules.srd.damage import can_touch, deal, telling_kinds
from rules.srd.defences import Blow
from rules.srd.effects import feed_temp_hp
from rules.srd.healing import cure
from rules.srd.hit_points import death_threshold
from rules.srd.natures import ALIGNMENTS
from rules.table import Table

_FIRST_DEALT = "first damage"  # a key of `Resolution.rolled`


class _Identity:
    """A key that equals only itself, and keeps its amount alive so that no other takes its id."""

    def __init__(self, amount: Scaled) -> None:
        self._amount = amount

    def __hash__(self) -> int:
        return id(self._amount)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Identity) and other._amount is self._amount


def deal_damage(table: Table, use: Resolution, who: CreatureId, outcome: DealDamage) -> None:
    by, before, origin = user_of(table, use), table[who], use.origin
    roll_once(table, use, who, outcome.parts[0], _purpose(outcome.parts[0]), outcome.parts[1:])
    blows = [blow for part in outcome.parts for blow in _blows(table, use, who, part)]
    # A named ability is magical unless it says otherwise. The GM's own damage is as typed.
    magical = origin.ability and EXTRAORDINARY not in origin.tags
    kinds = [kind for blow in blows for kind in blow.kinds]
    if magical:
        kinds.append("magic")
    # What has a hold on its bearer needn't find it again, but a spell must, each round.
    has_hold = use.effect is not None and origin.spell_level is None
    if not has_hold and not can_touch(table, by, who, kinds):
        return
    lessened, left = use.lessened, before.hp + before.temp_hp
    if outcome.spares and lessened == "saved" and sum(blow.amount for blow in blows) // 2 >= left:
        blows, lessened = [Blow(max(0, left - 1), blows[0].kinds)], "spared"
    dealt = deal(
        table,
        who,
        blows,
        lessened=lessened,
        by=by,
        source=use.effect.name if use.effect else "",
        touch=use.touch,
        area=use.area,
        afterwards=use.afterwards,
    )
    if outcome.feeds and by is not None:
        enough_to_kill = left - death_threshold(before, table.settings)
        by_spell = origin.spell_level is not None
        feed_temp_hp(table, by, min(dealt, enough_to_kill), origin.ability, by_spell=by_spell)


def _purpose(part: DamagePart) -> str:
    return " ".join((*telling_kinds(part.kinds), "damage"))


def _blows(table: Table, use: Resolution, who: CreatureId, part: DamagePart) -> Iterator[Blow]:
    points = roll_once(table, use, who, part, _purpose(part))
    points = points * use.halves // 2 * use.origin.strength // 100
    aligned = (tag for tag in use.origin.tags if tag in ALIGNMENTS and tag not in part.kinds)
    # A spell that strikes as a magic weapon meets damage reduction as one.
    is_spell = use.origin.spell_level is not None and "magic" not in part.kinds
    of_spell = ("spell", *aligned) if is_spell else ()
    if part.half_kinds:
        yield Blow(points - points // 2, part.kinds + of_spell)
        yield Blow(points // 2, part.half_kinds + of_spell)
    else:
        yield Blow(points, part.kinds + of_spell)


def _roll_key(use: Resolution, who: CreatureId, part: DamagePart) -> object:
    """Like parts in different branches are one roll. Those that one target meets in turn aren't."""
    met = (who, _Identity(part.amount))
    if met not in use.rolled:
        use.rolled[met] = use.rolled[who, part] = use.rolled.get((who, part), 0) + 1
    return part, use.rolled[met], use.copies


def roll_once(
    table: Table,
    use: Resolution,
    who: CreatureId,
    part: DamagePart,
    purpose: str,
    later: Sequence[DamagePart] = (),
) -> int:
    """Rolls one part of a hit, once for all the targets. Twin parts each have their own roll.

    An announced total stands for the `later` parts of the hit, and a sneak attack, too.
    """
    key = _roll_key(use, who, part)
    if key not in use.rolled:
        is_first = _FIRST_DEALT not in use.rolled  # Only a hit's first damage has these two.
        bonus, sneak = (use.hit_bonus, use.sneak) if is_first else (0, None)
        use.rolled[_FIRST_DEALT] = 0
        dice = dice_for(table, use, who, part.amount).plus(bonus).times(use.copies)
        # The GM's own damage isn't a player's to roll, whoever dealt it.
        roller = user_of(table, use) if use.origin.ability else None
        copies = 2 if use.critical else 1
        extras = tuple(map(_purpose, later))
        if sneak:
            extras += (f"{sneak} sneak attack damage",)
        points = table.roll_points(roller, dice, purpose, copies, extras)
        if sneak and isinstance(points, int):
            points += table.roll(roller, "damage", sneak, "sneak attack damage")
        shares = points.shares(1 + len(later)) if isinstance(points, Announced) else [points]
        for each, share in zip((part, *later), shares, strict=False):
            use.rolled[_roll_key(use, who, each)] = max(0, share)
    return use.rolled[key]


def harm_score(table: Table, use: Resolution, who: CreatureId, outcome: HarmScore) -> None:
    dice = dice_for(table, use, who, outcome.amount).times(2 if use.critical else 1)
    if use.lessened == "evaded":
        return
    lost = scores.harm(
        table, who, outcome.score, dice, drain=outcome.drain, halved=use.lessened is not None
    )
    if lost and (by := user_of(table, use)) is not None:
        feed_temp_hp(table, by, outcome.feeds, use.origin.ability)


def is_healed_by(sheet: Sheet, outcome: Cure) -> bool:
    """Tells whether it heals: positive energy does the living, and negative the undead."""
    return outcome.energy is None or (sheet.type == "undead") == (outcome.energy == "negative")


def cure_or_hurt(table: Table, use: Resolution, who: CreatureId, outcome: Cure) -> None:
    sheet, part = table[who].sheet, DamagePart(outcome.amount)
    if outcome.energy and sheet.type == "construct":
        table.emit(Unaffected(who, use.origin.ability, "immune"))
    elif outcome.energy is None or is_healed_by(sheet, outcome):
        cure(table, who, roll_once(table, use, who, part, use.origin.ability or "healing"))
    else:
        hit = DealDamage((replace(part, kinds=(outcome.energy,)),), spares=outcome.spares)
        deal_damage(table, use, who, hit)
