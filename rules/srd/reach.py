"""What a grapple, a lost weapon or the distance keeps an attack from doing."""

from msgspec.structs import replace

from rules.model.creature import Creature
from rules.model.events import EffectChanged, EffectEnded
from rules.model.keywords import OBJECT
from rules.srd.effects import end_effect
from rules.srd.links import WITH_ONE_LIMB, is_cramped, link_to, links_of
from rules.srd.strike import Strike
from rules.srd.weapons import has_dropped_all
from rules.table import Table

_UNWIELDY = ("one-handed", "two-handed", "bow", "mechanical")
_MOST_INCREMENTS = {"thrown": 5, "projectile": 10}


def require_in_range(table: Table, strike: Strike) -> None:
    feet, name = strike.tactics.feet, strike.attack.name
    sort = next((each for each in _MOST_INCREMENTS if each in strike.situation.using), None)
    if sort == "thrown" and "underwater" in strike.attacker.creature.scene:
        table.object_to(f"A thrown {name} is of no use under water.")
    if not (feet and sort and strike.attack.ranged):
        return
    if not (increment := strike.increment):
        table.tell("no-increment", text=name)
    elif feet > (most := increment * _MOST_INCREMENTS[sort]):
        table.object_to(f"The {name} reaches only {most} ft.")


def require_in_reach(table: Table, strike: Strike) -> None:
    """Objects to a weapon that was dropped, or that a grapple leaves no room for."""
    attacker, target, weapon = table[strike.who], strike.target, strike.attack
    if not strike.attacker.has_special_effects:
        return
    if has_dropped_all(attacker, strike.attacker.sheet, weapon):
        table.object_to(
            f"{attacker.name} has lost the {weapon.name}. Once it is picked up: uncond disarmed."
        )
    if is_cramped(attacker, target) and weapon.grip in _UNWIELDY:
        table.object_to(f"In a grapple, {attacker.name} needs a light or natural weapon.")
    for _, inside in links_of(attacker, "swallowed", "engulfed"):
        if inside.other not in (None, target):
            table.object_to(f"{attacker.name} is {inside.role}, and can reach nobody outside.")
    if links_of(attacker, "holding", "held") and not is_cramped(attacker, target):
        if "spare-limbs" in table.stats(attacker.id).traits or _adds_to_coils(table, strike):
            return
        if _holds_with_a_limb(table, attacker):
            _free_the_rest(table, attacker)
        elif OBJECT not in table[target].sheet.traits:  # A conjured hand may be what holds it.
            table.object_to(f"{attacker.name} can attack only within the grapple.")


def _adds_to_coils(table: Table, strike: Strike) -> bool:
    """Says whether the limb that strikes has room for the target beside those that it holds."""
    holder = strike.attacker
    held = {x.id: hold[1] for x in table.creatures if (hold := link_to(x, strike.who, "held"))}
    return (
        "coils" in holder.traits
        and {link.weapon for link in held.values()} == {strike.attack.name}
        and all(table.stats(each).size <= holder.size - 2 for each in (*held, strike.target))
    )


def _holds_with_a_limb(table: Table, holder: Creature) -> bool:
    """Says whether all its holds are by improved grab, which can leave the rest of it free."""
    held = (link_to(each, holder.id, "held") for each in table.creatures)
    return not links_of(holder, "held") and all(found[1].weapon for found in held if found)


def _free_the_rest(table: Table, holder: Creature) -> None:
    """Leaves each hold to the limb that won it. The holds go on, so no rule is told."""
    table.tell("holds-with-a-limb", holder.id)
    usual = table.stats(holder.id).grapple().value
    for victim in table.creatures:
        if held := link_to(victim, holder.id, "held"):
            effect, link = held
            if link_to(holder, victim.id, "holding"):
                bonus = (usual if link.bonus is None else link.bonus) + WITH_ONE_LIMB
                loose = replace(effect, link=replace(link, bonus=bonus))
                table.emit(EffectChanged(victim.id, loose))
    for effect, _ in links_of(holder, "holding"):
        table.emit(EffectEnded(holder.id, effect.id))


def spend_feint(table: Table, strike: Strike) -> None:
    target = table.state.creatures.get(strike.target)
    feint = link_to(target, strike.who, "feinted") if target and target.effects else None
    if feint and not strike.attack.ranged:
        end_effect(table, strike.target, feint[0])
