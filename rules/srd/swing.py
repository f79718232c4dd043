"""One swing of a weapon: the attack roll, the damage, and what a hit brings."""

from collections.abc import Collection

from msgspec.structs import replace

from rules.abilities import triggers
from rules.dice import Dice
from rules.features.unarmed import with_ki
from rules.model.ability import Attack
from rules.model.amounts import Damage, Stat
from rules.model.base import CreatureId, modifier_of
from rules.model.commands import Tactics
from rules.model.events import Attacked, Unaffected
from rules.srd.attack_roll import COVER, FLANKING, AttackResult, roll_attack
from rules.srd.checks import saving_throw
from rules.srd.damage import can_touch, deal
from rules.srd.defences import Blow, Defences
from rules.srd.hit_points import kill
from rules.srd.natures import groups_of
from rules.srd.precision import SNEAK, sneak_attack
from rules.srd.smite import smite
from rules.srd.weapon_damage import HitPart, extra_parts, roll_damage, weapon_dice
from rules.srd.weapons import UNKNOWN_DICE, all_kinds_of, is_too_stiff, kinds_of, with_kinds
from rules.stacking import Total
from rules.table import Table

_PLAIN = Tactics()
_CHARGING = _BANE = 2
_BANE_DICE = Damage("2d6")
_AGAINST_THE_GRAIN = -4  # for a nonlethal blow with a lethal weapon, and the reverse
CRAMPED = -4
_TOO_WEAK = -2
_COUP_DC = 10


def swing(
    table: Table,
    who: CreatureId,
    target: CreatureId,
    attack: Attack,
    base: int,
    tactics: Tactics = _PLAIN,
    *,
    cramped: bool = False,
) -> bool:
    """Makes one attack, and returns whether it hit.

    `base` is the weapon's printed bonus. A grapple makes the attacker `cramped`.
    """
    if "brilliant energy" in attack.qualities and table[target].sheet.lifeless:
        table.emit(Unaffected(target, "brilliant energy", "immune"))
        return False
    against = groups_of(table[target].sheet)
    smiting = smite(table, who, target) if tactics.smite else {}
    attacker = table.stats(who)
    bonus = attacker.attack(base, ranged=attack.ranged, against=against)
    if attack.ranged and is_too_stiff(attacker.sheet, attack, modifier_of(attacker.score("str"))):
        bonus = bonus.plus("too weak for the bow", _TOO_WEAK)
    bonus = _with_circumstances(bonus, attack, tactics, against)
    bonus = bonus.plus("smite", smiting.get("attack", 0))
    bonus = bonus.plus("grappling", CRAMPED if cramped else 0)
    if tactics.nonlethal and _is_against_the_grain(attack, tactics):
        # The flat of a blade finds no vitals.
        tactics = replace(tactics, sneak=bool(tactics.sneak))
    attack = _as_wielded(with_ki(table[who].sheet, attack), tactics)
    result = _result(table, who, target, attack, bonus, tactics)
    if result == "miss":
        return False
    with table.acting(who, "hit", attack.name):
        _land(table, who, target, attack, tactics, smiting, critical=result == "critical")
    return True


def _land(
    table: Table,
    who: CreatureId,
    target: CreatureId,
    attack: Attack,
    tactics: Tactics,
    smiting: dict[Stat, int],
    *,
    critical: bool,
) -> None:
    """Deals a hit's damage, and then what rides on it."""
    against = groups_of(table[target].sheet)
    times = attack.multiplier if critical else 1
    main = _main_part(table, who, attack, times, against, smiting)
    extras = [*attack.damage[1:], *(each for each in tactics.extra if SNEAK not in each.kinds)]
    if attack.bane in against and replace(_BANE_DICE, against=attack.bane) not in extras:
        extras.append(_BANE_DICE)
    parts = extra_parts(extras, main.kinds, times, against)
    wounds = attack.damage or not attack.touch
    if wounds and (sneak := sneak_attack(table, who, target, attack, tactics)):
        parts.append(HitPart(sneak, kinds_of(attack), label="sneak attack"))
    blows = roll_damage(table, who, target, main, parts)
    wounded = True  # Damage that isn't known is taken to get through.
    if blows:
        dealt = deal(table, target, blows, by=who, touch=attack.touch, ranged=attack.ranged)
        wounded = dealt > 0
        if tactics.coup:
            _save_or_die(table, target, blows, dealt)
    elif attack.damage or not (attack.riders or attack.touch):
        table.tell("unknown-damage")
    hit = replace(attack, riders=(*attack.riders, *tactics.riders))
    triggers.after_hit(table, who, target, hit, critical=critical, wounded=wounded)


def _with_circumstances(
    bonus: Total, attack: Attack, tactics: Tactics, against: Collection[str]
) -> Total:
    bonus = bonus.plus("circumstances", tactics.bonus)
    if tactics.flank:
        bonus = bonus.plus("flanking", FLANKING)
    if tactics.charge:
        bonus = bonus.plus("charge", _CHARGING)
    if attack.bane in against:
        bonus = bonus.plus("bane", _BANE)
    if _is_against_the_grain(attack, tactics):
        bonus = bonus.plus("nonlethal" if tactics.nonlethal else "lethal", _AGAINST_THE_GRAIN)
    return bonus


def _is_against_the_grain(attack: Attack, tactics: Tactics) -> bool:
    if tactics.nonlethal is None or (tactics.nonlethal and attack.grip == "unarmed"):
        return False
    return tactics.nonlethal != ("nonlethal" in kinds_of(attack))


def _as_wielded(attack: Attack, tactics: Tactics) -> Attack:
    if tactics.nonlethal is None and not tactics.kinds:
        return attack
    kinds = (*kinds_of(attack), *tactics.kinds)
    if not Blow(0, tactics.kinds).from_weapon:
        kinds = tactics.kinds
    if tactics.nonlethal:
        kinds += ("nonlethal",)
    elif tactics.nonlethal is not None:
        kinds = tuple(kind for kind in kinds if kind != "nonlethal")
    return with_kinds(attack, kinds)


def _result(
    table: Table,
    who: CreatureId,
    target: CreatureId,
    attack: Attack,
    bonus: Total,
    tactics: Tactics,
) -> AttackResult:
    if not (attack.automatic or tactics.coup):
        cover = COVER if tactics.cover else 0
        return roll_attack(table, who, target, attack, bonus, tactics.miss_chance, cover=cover)
    result: AttackResult = "critical" if tactics.coup else "hit"
    if not can_touch(table, who, target, all_kinds_of(attack)):
        result = "miss"
    table.emit(Attacked(who, target, attack.name, result))
    return result


def _main_part(
    table: Table,
    who: CreatureId,
    attack: Attack,
    times: int,
    against: Collection[str],
    smiting: dict[Stat, int],
) -> HitPart:
    if not attack.damage or attack.damage[0].amount == UNKNOWN_DICE:
        return HitPart(Dice(), kinds_of(attack))
    flat = smiting.get("damage", 0) + (_BANE if attack.bane in against else 0)
    dice = weapon_dice(table.stats(who), attack, against).plus(flat)
    # A hit deals at least 1, and no dice at all would mean that they aren't known.
    dice = dice if dice.groups else Dice(bonus=max(1, dice.bonus))
    return HitPart(dice.times(times), kinds_of(attack), times)


def _save_or_die(table: Table, target: CreatureId, blows: list[Blow], dealt: int) -> None:
    """Rolls the save against a coup de grace. A blow made nonlethal can't kill."""
    if table[target].death or not any(map(Defences(table.stats(target)).is_lethal, blows)):
        return
    if not saving_throw(table, target, "fort", _COUP_DC + dealt, ("the coup de grace",)):
        kill(table, target, "a coup de grace")
