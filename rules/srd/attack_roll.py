"""One attack roll: the AC, the miss chance and the threat. Weapons and rays share it."""

from typing import Literal

from rules.model.ability import Attack
from rules.model.base import CreatureId
from rules.model.events import Attacked
from rules.model.keywords import BLINKING, RANGED_ONLY
from rules.model.sheet import Sheet, plain_name
from rules.srd.checks import D20Roll, chance, roll_d20, use_up_bonuses
from rules.srd.damage import can_touch
from rules.srd.links import armor_class_within, facing
from rules.srd.natures import alignment_of
from rules.srd.weapons import all_kinds_of
from rules.stacking import Total, total_of
from rules.stats import Stats
from rules.table import Rule, Table

AttackResult = Literal["miss", "hit", "critical"]
FLANKING, COVER = 2, 4
_UNSEEN_MISS_CHANCE = 50
_BLINKING_MISS_CHANCE, _HALF_SEEN_MISS_CHANCE = 50, 20
_WORN = ("armor", "shield", "armor enhancement", "shield enhancement")  # types of bonus
_FIND_THE_INVISIBLE = ("see-invisible", "true-seeing", "blindsight")


def is_unseen(creature: Stats, by: Stats) -> bool:
    return "invisible" in creature.conditions and by.traits.isdisjoint(_FIND_THE_INVISIBLE)


def _comes_unseen(attacker: Stats, defender: Stats) -> bool:
    blinks = BLINKING in attacker.traits and "see-invisible" not in defender.traits
    return blinks or is_unseen(attacker, by=defender)


def _blinking_miss_chance(attacker: Stats, defender: Stats, attack: Attack) -> int:
    """Returns blink's miss chance. Seeing the invisible and force each undo a part."""
    own = _HALF_SEEN_MISS_CHANCE if BLINKING in attacker.traits else 0
    if BLINKING not in defender.traits:
        return own
    of_force = "force" in all_kinds_of(attack)
    sees = "see-invisible" in attacker.traits
    if of_force and sees:
        return own
    return _HALF_SEEN_MISS_CHANCE if of_force or sees else _BLINKING_MISS_CHANCE


def _armor_class_against(attacker: Stats, defender: Stats, attack: Attack) -> Total:
    if (within := armor_class_within(attacker.creature, defender.creature.id)) is not None:
        return total_of("from inside", within)
    defender = facing(defender, attacker.creature.id, ranged=attack.ranged)
    against = [
        "ranged" if attack.ranged else "melee",
        *alignment_of(attacker.sheet),
        *attacker.traits,
    ]
    if attacker.incorporeal and not attack.ranged:
        against.append("incorporeal")
    unready = _comes_unseen(attacker, defender)
    found = defender.armor_class(touch=attack.touch, unready=unready, against=tuple(against))
    if "brilliant energy" in attack.qualities and not attack.touch:
        return found.plus("brilliant energy", -_armor_and_shield(defender.sheet, found))
    return found


def _armor_and_shield(sheet: Sheet, armor_class: Total) -> int:
    """Returns how much of an AC comes from armor and shields.

    If the sheet gives no parts, only a humanoid is taken to wear any.
    """
    printed = sum(points for kind, points in sheet.ac_parts.items() if plain_name(kind) in _WORN)
    if not sheet.ac_parts and sheet.type == "humanoid":
        printed = sheet.ac - sheet.touch_ac
    counted = (step for step in armor_class.steps if not step.left_out)
    return printed + sum(step.amount for step in counted if step.type in _WORN)


def loses_dex(attacker: Stats, defender: Stats, *, ranged: bool) -> bool:
    defender = facing(defender, attacker.creature.id, ranged=ranged)
    return defender.dex_denied_by(_comes_unseen(attacker, defender)) is not None


def concealment(attacker: Stats, defender: Stats, given: int = 0, *, ranged: bool = False) -> int:
    """Returns the miss chance, in percent. Only the highest source counts."""
    if "unerring" in attacker.traits:
        return 0
    if "blindsight" in attacker.traits:
        return given
    unseen = "blinded" in attacker.conditions or is_unseen(defender, by=attacker)
    sees_truly = "true-seeing" in attacker.traits or "glowing" in defender.traits
    of_effects = (
        effect.miss_chance
        for effect in defender.creature.effects
        if (ranged or RANGED_ONLY not in effect.traits)
        and not ("glamer" in effect.origin.tags and sees_truly)
    )
    return max(given, _UNSEEN_MISS_CHANCE if unseen else 0, *of_effects)


def _threat_of(roll: D20Roll, attack: Attack) -> str | None:
    """A player who announces a total also says whether it threatens."""
    if roll.announced:
        return roll.announced.threat
    return "threat" if (roll.face or 0) >= attack.threat else None


def _confirms(table: Table, who: CreatureId, bonus: Total, armor_class: int) -> bool:
    purpose = "to confirm the threat"
    return roll_d20(table, who, "confirm", purpose, bonus, armor_class, naturals=True).passed


def roll_attack(
    table: Table,
    who: CreatureId,
    target: CreatureId,
    attack: Attack,
    bonus: Total,
    miss_chance: int = 0,
    *,
    bodily: bool = True,
    cover: int = 0,
) -> AttackResult:
    """Rolls an attack, with its miss chance and its threat.

    One that isn't `bodily` leaves the incorporeal's chance to the damage that follows.
    """
    if (table[target].effects or table[who].effects) and any(
        rule.stops_attack(table, who, target, attack, bonus)
        for rule in table.rules_at(Rule.stops_attack)
    ):
        return "miss"
    attacker, defender = table.stats(who), table.stats(target)
    defence = _armor_class_against(attacker, defender, attack)
    armor_class = defence.value + cover
    use_up_bonuses(table, target, defence)
    purpose = f"{attack.name} at {defender.creature.name}"
    roll = roll_d20(table, who, "attack", purpose, bonus, armor_class, naturals=True)
    hit = roll.passed
    miss_chance = max(miss_chance, _blinking_miss_chance(attacker, defender, attack))
    if hit and (percent := concealment(attacker, defender, miss_chance, ranged=attack.ranged)):
        hit = chance(table, who, "miss", 100 - percent, "to beat concealment")
    if hit and bodily:
        hit = can_touch(table, who, target, all_kinds_of(attack))
    result: AttackResult = "hit" if hit else "miss"
    threat = _threat_of(roll, attack) if hit else None
    if threat and not defender.immune_to("critical-hits"):
        is_sure = threat == "crit" or (attack.blessed and "evil" in alignment_of(defender.sheet))
        if is_sure or _confirms(table, who, bonus, armor_class):
            result = "critical"
    table.emit(Attacked(who, target, attack.name, result))
    return result
