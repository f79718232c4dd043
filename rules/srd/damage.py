"""From a blow to lost hit points: defences, temporary hit points and massive damage."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from rules.model.base import CreatureId
from rules.model.events import Adjustment, Reason, Unaffected, Working
from rules.srd.checks import chance, save_with
from rules.srd.defences import WEAPON_TYPES, Blow, Defences
from rules.srd.effects import effect_with_trait, spend_points, spend_temp_hp, wake_from_wound
from rules.srd.healing import cure
from rules.srd.hit_points import break_rest, change_nonlethal, kill, lose_hp
from rules.stats import Stats
from rules.table import Rule, Table

MASSIVE_DAMAGE, MASSIVE_DAMAGE_DC = 50, 15
_INCORPOREAL_CHANCE = 50
_ALWAYS_REACH = frozenset({"force", "positive", "negative", "ghost-touch"})
_MAY_REACH = frozenset({"magic", "epic", "spell", "divine"})
# Any other reason for lessening leaves one half.
_HALVES_TAKEN: dict[Reason | None, int] = {None: 2, "spared": 2, "evaded": 0}


def telling_kinds(kinds: Sequence[str]) -> tuple[str, ...]:
    """Returns the kinds worth a word in the log. A bite alone is all three weapon types."""
    return tuple(kind for kind in kinds if kind not in (*WEAPON_TYPES, "nonlethal", "spell"))


def can_touch(table: Table, by: CreatureId | None, who: CreatureId, kinds: Collection[str]) -> bool:
    """Returns whether damage of these kinds finds a target that may be incorporeal."""
    if not table.stats(who).incorporeal or not _ALWAYS_REACH.isdisjoint(kinds):
        return True
    if by is not None and table.stats(by).incorporeal:
        return True
    if _MAY_REACH.isdisjoint(kinds):
        table.emit(Unaffected(who, "damage without magic", "incorporeal"))
        return False
    touches = chance(table, by, "miss", _INCORPOREAL_CHANCE, "to touch the incorporeal")
    if not touches:
        table.emit(Unaffected(who, "the damage", "incorporeal"))
    return touches


def deal(
    table: Table,
    who: CreatureId,
    blows: Sequence[Blow],
    *,
    lessened: Reason | None = None,
    by: CreatureId | None = None,
    source: str = "",
    touch: bool = False,
    area: bool = False,
    ranged: bool = False,
    afterwards: list[Callable[[], None]] | None = None,
) -> int:
    """Deals one hit, and returns the damage that got through the creature's defences.

    With `afterwards`, a save against massive damage is put there and not yet rolled.
    """
    if blows:
        blows = _not_turned_aside(table, who, blows)
        if not blows:
            return 0
    stats = table.stats(who)
    defences = Defences(stats, touch=touch, area=area, ranged=ranged)
    lethal, nonlethal, working = _filtered(defences, _merged(blows), lessened)
    guardian = _guardian_of(table, who)
    shared = 0 if guardian is None else lethal - lethal // 2
    if shared:
        working = (*(working or [Adjustment("dealt", lethal)]), Adjustment("shared", -shared))
        lethal -= shared
    if lethal or nonlethal:
        break_rest(table, who)
    change_nonlethal(table, who, nonlethal, "damage", working, by, source)
    if lethal or not nonlethal:
        _wound(table, who, lethal, () if nonlethal else working, by, source)
    for effect_id, points in defences.points_used.items():
        spend_points(table, who, effect_id, points)
    if lethal or nonlethal:
        _after_a_wound(table, who)
    if lethal >= MASSIVE_DAMAGE and afterwards is not None:
        afterwards.append(partial(_survive_massive_damage, table, stats))
    elif lethal >= MASSIVE_DAMAGE:
        _survive_massive_damage(table, stats)
    if shared and guardian is not None:
        _wound_guardian(table, guardian, shared, by)
    return lethal + shared + nonlethal


def _after_a_wound(table: Table, who: CreatureId) -> None:
    wake_from_wound(table, who)
    table.notify(Rule.wounded, who)


def _wound_guardian(table: Table, guardian: CreatureId, amount: int, by: CreatureId | None) -> None:
    """Deals the guardian's share of a wound, which none of its own defences stop."""
    break_rest(table, guardian)
    with table.acting(by, "effect", "shared wounds"):
        _wound(table, guardian, amount, (), by, "shared wounds")
    wake_from_wound(table, guardian)


def _not_turned_aside(table: Table, who: CreatureId, blows: Sequence[Blow]) -> Sequence[Blow]:
    """Returns the blows that set off no reaction, and that don't heal one of the undead."""
    for rule in table.rules_at(Rule.meets_blows):
        blows = rule.meets_blows(table, who, blows)
    healing = [blow for blow in blows if "negative" in blow.kinds]
    if not healing or table.stats(who).sheet.type != "undead":
        return blows
    cure(table, who, sum(blow.amount for blow in healing))
    return [blow for blow in blows if blow not in healing]


def _guardian_of(table: Table, who: CreatureId) -> CreatureId | None:
    """Returns the caster who takes half of a creature's wounds."""
    bond = effect_with_trait(table[who], "shares-wounds")
    guardian = table.state.creatures.get(bond.origin.by or 0) if bond else None
    return guardian.id if guardian and not guardian.death else None


def _merged(blows: Sequence[Blow]) -> list[Blow]:
    totals: dict[tuple[str, ...], int] = {}
    for blow in blows:
        totals[blow.kinds] = totals.get(blow.kinds, 0) + blow.amount
    return [Blow(amount, kinds) for kinds, amount in totals.items()]


def _filtered(
    defences: Defences, blows: list[Blow], lessened: Reason | None
) -> tuple[int, int, Working]:
    """Returns the lethal and the nonlethal damage that get through, and the arithmetic."""
    halves = _HALVES_TAKEN.get(lessened, 1)
    lethal = nonlethal = 0
    working: list[Adjustment] = []
    for blow in blows:
        amount, steps = defences.filter(Blow(blow.amount * halves // 2, blow.kinds))
        steps = [Adjustment(lessened), *steps] if lessened else steps
        if (kinds := telling_kinds(blow.kinds)) or steps or len(blows) > 1:
            working += [Adjustment("dealt", blow.amount, kinds), *steps]
        if defences.is_lethal(blow):
            lethal += amount
        else:
            nonlethal += amount
    return lethal, nonlethal, tuple(working)


def _wound(
    table: Table, who: CreatureId, amount: int, working: Working, by: CreatureId | None, source: str
) -> None:
    if absorbed := spend_temp_hp(table, who, amount):
        working += (Adjustment("temp-hp", absorbed),)
    lose_hp(
        table, who, amount - absorbed, "damage", dealt=amount, working=working, by=by, source=source
    )


def _survive_massive_damage(table: Table, before: Stats) -> None:
    who = before.creature.id
    if not table.settings.massive_damage or before.immune_to("massive-damage") or table[who].death:
        return
    if not save_with(table, who, "fort", before.save("fort"), MASSIVE_DAMAGE_DC, "massive damage"):
        kill(table, who, "massive damage")
