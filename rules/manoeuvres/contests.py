"""What all manoeuvres share: who is out of their reach, the touch, and the opening they give."""

from rules.abilities.amounts import fixed_amount, user_of
from rules.abilities.moments import react
from rules.abilities.triggers import after_touch
from rules.model.ability import Attack, Invoke
from rules.model.base import CreatureId
from rules.model.events import Unaffected
from rules.model.predicates import Situation
from rules.refusal import Refusal
from rules.resolution import Occasion, Resolution
from rules.srd.actions import hindrance
from rules.srd.attack_roll import is_stopped, roll_attack
from rules.srd.opportunities import provoke_target
from rules.srd.strike import strike_at
from rules.srd.weapons import bare_bonus
from rules.stats import Stats
from rules.table import Table


def _has_no_body(stats: Stats) -> bool:
    return stats.incorporeal or "swarm" in stats.sheet.subtypes or "gaseous" in stats.conditions


def is_beyond(table: Table, target: CreatureId, manoeuvre: str) -> bool:
    """Returns whether there is nothing to take hold of, and logs it if so."""
    stats = table.stats(target)
    beyond = _has_no_body(stats) or stats.immune_to(manoeuvre)
    if beyond:
        table.emit(Unaffected(target, manoeuvre, "immune"))
    return beyond


def require_a_match(table: Table, who: CreatureId, target: CreatureId, verb: str) -> None:
    """Objects unless the actor has a body, and the target is at most one size larger."""
    actor, other = table.stats(who), table.stats(target)
    if _has_no_body(actor):
        table.object_to(f"{table[who].name} has no solid body to {verb} with.")
    if other.size > actor.size + 1:
        table.object_to(f"{table[target].name} is too big for {table[who].name} to {verb}.")


def provoke(
    table: Table, who: CreatureId, target: CreatureId, manoeuvre: str, *, foils: bool = False
) -> None:
    provoke_target(table, who, target, Situation.of(manoeuvre), foils=foils)


def can_react(stats: Stats) -> bool:
    return hindrance(stats, "attack") is None


def touches(
    table: Table, who: CreatureId, target: CreatureId, weapon: Attack | None = None
) -> bool:
    stats, touch = table.stats(who), Attack("touch", (0,), touch=True)
    strike = strike_at(stats, table.stats(target), touch)
    printed = weapon.bonuses[0] if weapon else bare_bonus(stats.sheet, touch)
    lands = roll_attack(table, strike, strike.bonus(printed)) != "miss"
    if lands and not (weapon and weapon.grip not in ("natural", "unarmed")):
        after_touch(table, who, target)
        react(table, who, "contest", Occasion(Situation.of("touch")), target)
    return lands and table.is_alive(who) and table.is_alive(target)


def is_kept_off(table: Table, who: CreatureId, target: CreatureId) -> bool:
    """Tells whether a ward, a barrier or a double stops a manoeuvre that needs no touch."""
    approach = Attack("manoeuvre", (0,), touch=True, automatic=True)
    strike = strike_at(table.stats(who), table.stats(target), approach)
    bonus = strike.bonus(bare_bonus(strike.attacker.sheet, approach))
    return who != target and is_stopped(table, strike, bonus)


def printed_bonus(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> int | None:
    return fixed_amount(table, use, who, call) if call.amount else None


def required_user(table: Table, use: Resolution, call: Invoke) -> CreatureId:
    if (by := user_of(table, use)) is None:
        raise Refusal(f"It takes someone to {call.function}. Add by=NAME.")
    return by
