"""One attack roll: the die, the miss chance and the threat. Weapons and rays share it."""

from typing import Literal

from rules.model.ability import Attack
from rules.model.events import Attacked
from rules.model.keywords import BLINKING, RANGED_ONLY
from rules.srd.checks import D20Roll, chance, roll_d20, use_up_bonuses
from rules.srd.damage import can_touch
from rules.srd.enchantments import has_critical_magic
from rules.srd.strike import Strike, is_unseen
from rules.srd.surroundings import (
    is_outshone,
    needs_no_sight,
    obscurity,
    sees_in_any_darkness,
    sees_truly,
)
from rules.srd.weapons import all_kinds_of
from rules.stacking import Total
from rules.table import Rule, Table

AttackResult = Literal["miss", "hit", "critical"]
_TOTAL_CONCEALMENT = _BLINKING_MISS_CHANCE = 50
_HALF_SEEN_MISS_CHANCE = 20


def _hiddenness(strike: Strike) -> int:
    """Returns the miss chance that comes of darkness, fog or being unseen."""
    attacker, defender, feet = strike.attacker, strike.defender, strike.tactics.feet
    return max(
        obscurity(attacker, defender, feet, ranged=strike.attack.ranged),
        _TOTAL_CONCEALMENT if is_unseen(defender, attacker, feet) else 0,
        attacker.total("murk", strike.situation),
        defender.total("murk", strike.incoming),
    )


def is_totally_concealed(strike: Strike) -> bool:
    """A displaced creature isn't, though it is missed as often."""
    if needs_no_sight(strike.attacker, strike.defender, strike.tactics.feet):
        return False
    return _hiddenness(strike) >= _TOTAL_CONCEALMENT


def concealment(strike: Strike) -> int:
    """Returns the miss chance, in percent. Only the highest source counts."""
    attacker, defender, found = strike.attacker, strike.defender, strike.tactics.miss_chance
    if "unerring" in attacker.traits or "seeking" in strike.attack.qualities:
        return 0
    feet = strike.tactics.feet
    if not needs_no_sight(attacker, defender, feet):
        found = max(found, _hiddenness(strike))
        seen_through = {"glamer"} if "glowing" in defender.traits else set()
        if sees_truly(attacker, feet):
            seen_through = {"glamer", "darkness"}
        elif sees_in_any_darkness(attacker):
            seen_through.add("darkness")
        for source in defender.sources:
            is_met = strike.attack.ranged or RANGED_ONLY not in source.traits
            if is_met and seen_through.isdisjoint(source.origin.tags):
                is_lit = source.miss_chance and is_outshone(defender, source.origin)
                found = max(found, 0 if is_lit else source.miss_chance)
    is_partial = 0 < found < _TOTAL_CONCEALMENT
    return 0 if is_partial and attacker.has("ignores-concealment", strike.situation) else found


def _blinking_miss_chance(strike: Strike) -> int:
    """Returns blink's miss chance. Force undoes a part, and whatever beats concealment another."""
    attacker = strike.attacker
    own = _HALF_SEEN_MISS_CHANCE if BLINKING in attacker.traits else 0
    if BLINKING not in strike.defender.traits:
        return own
    of_force = "force" in all_kinds_of(strike.attack)
    sees = not attacker.traits.isdisjoint(("see-invisible", "unerring"))
    sees = sees or sees_truly(attacker, strike.tactics.feet) or "glowing" in strike.defender.traits
    if of_force and sees:
        return own
    return _HALF_SEEN_MISS_CHANCE if of_force or sees else _BLINKING_MISS_CHANCE


def _beats_concealment(table: Table, strike: Strike) -> bool:
    blinking = _blinking_miss_chance(strike)
    if not (percent := max(concealment(strike), blinking)):
        return True
    if chance(table, strike.who, "miss", 100 - percent, "to beat concealment"):
        return True
    tries_again = not blinking and strike.attacker.has("rerolls-miss", strike.situation)
    purpose = "to beat concealment at a second try"
    return tries_again and chance(table, strike.who, "miss", 100 - percent, purpose)


def _threat_of(roll: D20Roll, strike: Strike) -> str | None:
    """Returns whether the roll threatens, by its face or by what the player announced."""
    if roll.announced:
        return roll.announced.threat
    return "threat" if (roll.face or 0) >= strike.threat else None


def _has_critical_effect(attack: Attack) -> bool:
    return "shattering" in attack.qualities or any(each.on_critical for each in attack.damage)


def is_fortified(table: Table, strike: Strike, against: str) -> bool:
    """Rolls whether the target's armor turns a critical hit or a sneak attack into a plain hit."""
    percent, purpose = strike.defender.total("fortification"), f"that armor stops the {against}"
    holds = percent >= 100 or (
        percent > 0 and chance(table, strike.target, "chance", percent, purpose)
    )
    if holds:
        table.tell("fortified", strike.target, text=against)
    return holds


def is_stopped(table: Table, strike: Strike, bonus: Total) -> bool:
    """Tells whether a ward or a barrier ends an attack before any roll."""
    if not (strike.attacker.has_special_effects or strike.defender.has_special_effects):
        return False
    return any(
        rule.stops_attack(table, strike.who, strike.target, strike.attack, bonus)
        for rule in table.rules_at(Rule.stops_attack)
    ) or any(rule.diverts(table, strike, bonus) for rule in table.rules_at(Rule.diverts))


def roll_attack(table: Table, strike: Strike, bonus: Total, *, bodily: bool = True) -> AttackResult:
    """Rolls an attack, with its miss chance and its threat.

    One that isn't `bodily` leaves the incorporeal's chance to the damage that follows.
    """
    who, target, attack = strike.who, strike.target, strike.attack
    if is_stopped(table, strike, bonus):
        return "miss"
    if strike.defender.has_special_effects and "unmissable" in strike.defender.traits:
        table.emit(Attacked(who, target, attack.name, "hit"))
        return "hit"
    defender, defence = strike.defender, strike.armor_class()
    armor_class = defence.value
    use_up_bonuses(table, target, defence)
    purpose = f"{attack.name} at {defender.creature.name}"
    roll = roll_d20(table, who, "attack", purpose, bonus, armor_class, naturals=True)
    hit = roll.passed and _beats_concealment(table, strike)
    if hit and bodily:
        hit = can_touch(table, who, target, all_kinds_of(attack))
    if hit and any(
        rule.stops_hit(table, strike, roll.total) for rule in table.rules_at(Rule.stops_hit)
    ):
        return "miss"
    result: AttackResult = "hit" if hit else "miss"
    threat = _threat_of(roll, strike) if hit else None
    if threat and (not defender.immune_to("critical-hits") or _has_critical_effect(attack)):
        is_blessed = attack.blessed and not has_critical_magic(strike.attacker, attack)
        is_sure = threat == "crit" or (is_blessed and "evil" in defender.own_words)
        purpose = "to confirm the threat"
        if (
            is_sure
            or roll_d20(table, who, "confirm", purpose, bonus, armor_class, naturals=True).passed
        ):
            result = "hit" if is_fortified(table, strike, "critical hit") else "critical"
    table.emit(Attacked(who, target, attack.name, result))
    return result
