"""The damage of one hit with a weapon, rolled or announced."""

from collections.abc import Collection, Iterable, Sequence

from msgspec import Struct

from rules.dice import Dice, parse_dice
from rules.model.ability import Attack
from rules.model.amounts import Damage
from rules.model.announced import Announced
from rules.model.base import CreatureId
from rules.model.predicates import Situation
from rules.resolution import Occasion
from rules.srd.damage import telling_kinds
from rules.srd.defences import NOT_WEAPONS, Blow, Defences
from rules.srd.natures import size_of
from rules.srd.stances import power_attack_of
from rules.srd.strike import Strike
from rules.srd.weapons import resized
from rules.stacking import Total, stacked
from rules.stats import Stats
from rules.table import Table

_POWER_ATTACK_SHARES = {"two-handed": 2, "light": 0}


class HitPart(Struct, frozen=True):
    """Dice of one hit, as a critical hit has left them."""

    dice: Dice
    kinds: tuple[str, ...]
    copies: int = 1
    label: str = ""

    @property
    def purpose(self) -> str:
        # A player rolls "damage" with a sword, whatever it is made of.
        told = (kind for kind in telling_kinds(self.kinds) if kind in (*NOT_WEAPONS, "nonlethal"))
        return " ".join((*([self.label] if self.label else told), "damage"))


def weapon_dice(attacker: Stats, attack: Attack, situation: Situation) -> Dice:
    """Returns the first part of an attack's damage, with all that is in force."""
    main = attack.damage[0]
    dice = parse_dice(main.amount)
    if attack.automatic or not Blow(0, main.kinds).from_weapon:
        return dice
    growth = attacker.size - size_of(attacker.sheet)
    # A thrown weapon takes its own size again, and a missile goes by what shot it.
    if not attack.ranged or attack.grip in ("bow", "mechanical"):
        dice = resized(dice, growth + attacker.total("weapon_size", situation))
    if not (attack.ranged or {"off-hand", "light-off-hand"} <= situation.words):
        dice = dice.plus(power_attack_of(attacker) * _POWER_ATTACK_SHARES.get(attack.grip or "", 1))
    return dice.plus(attacker.damage(attack, situation).value)


def spell_damage_bonus(strike: Strike) -> int:
    """Returns what a ray or a touch gains. A bonus to all weapon damage is none of it."""
    attacker, situation = strike.attacker, strike.situation
    fitting = [
        each
        for each in (*attacker.held.counted.get("damage", ()), *attacker.all_modifiers("damage"))
        if (when := each.modifier.when) and (when.using or when.tests)
        if attacker.holds(when, situation)
    ]
    return Total(tuple(stacked(fitting))).value


def hit_occasion(strike: Strike, dealt: int | None, *, sneak: bool, critical: bool) -> Occasion:
    """Describes a hit that has landed. Damage that isn't known is taken to get through."""
    words = {"wounded": dealt != 0, "sneak": sneak, "critical": critical}
    return Occasion(strike.situation.plus(*(word for word in words if words[word])), dealt or 0)


def extra_parts(
    extras: Sequence[Damage], own_kinds: tuple[str, ...], times: int, against: Collection[str]
) -> list[HitPart]:
    """Returns a hit's extra damage. With no kind it is the weapon's, and multiplied if flat."""
    parts = []
    for extra in extras:
        dice = parse_dice(extra.amount)
        copies = 1 if dice.groups or extra.kinds else times
        if extra.on_critical:
            copies = times - 1
        if copies and (extra.against is None or extra.against in against):
            label = "" if extra.kinds else "extra"
            parts.append(HitPart(dice.times(copies), extra.kinds or own_kinds, copies, label))
    return parts


def roll_damage(
    table: Table, who: CreatureId, target: CreatureId, main: HitPart, extras: Sequence[HitPart]
) -> list[Blow]:
    """Rolls a hit's parts.

    An announced total stands for the extras too. `main` has no dice if they aren't known.
    """
    labels = tuple(f"{part.dice} {part.purpose}" for part in extras)
    points = table.roll_points(who, main.dice, main.purpose, main.copies, labels)
    if isinstance(points, Announced):
        return _told_apart(table, who, target, points, (main, *extras))
    blows = [] if main.dice == Dice() else [Blow(max(main.copies, points), main.kinds)]
    for part in extras:
        points = table.roll(who, "damage", part.dice, part.purpose, part.copies)
        blows.append(Blow(max(0, points), part.kinds))
    return blows


def _told_apart(
    table: Table, who: CreatureId, target: CreatureId, said: Announced, parts: Sequence[HitPart]
) -> list[Blow]:
    """Splits an announced total by kind. Dice are asked for only if the split matters."""
    kinds = list(dict.fromkeys(part.kinds for part in parts))
    if said.extras:
        first, *others = map(Blow, said.shares(len(kinds)), kinds)
        return [first, *(blow for blow in others if blow.amount)]
    apart = [part for part in parts if part.kinds != kinds[0]]

    def split(shares: Iterable[int]) -> list[Blow]:
        """Takes the shares out of the total. The weapon keeps at least 1."""
        left, blows = said.total, []
        for part, share in zip(apart, shares, strict=False):
            if (share := min(share, left - 1)) > 0:
                blows.append(Blow(share, part.kinds))
                left -= share
        return [Blow(left, kinds[0]), *blows]

    whole, defender = split(()), table.stats(target)
    most = split(part.dice.highest + part.dice.bonus for part in apart)
    least = split(part.dice.lowest + part.dice.bonus for part in apart)
    if not apart or len({harm_of(defender, blows) for blows in (whole, least, most)}) == 1:
        return whole
    return split(
        table.roll(who, "damage", part.dice, f"{part.purpose} in that total", part.copies)
        for part in apart
    )


def harm_of(defender: Stats, blows: list[Blow]) -> tuple[int, int]:
    """Returns all that would get through, and the lethal part of it."""
    defences = Defences(defender)
    through = [(defences.filter(blow)[0], defences.is_lethal(blow)) for blow in blows]
    return sum(each for each, _ in through), sum(each for each, lethal in through if lethal)
