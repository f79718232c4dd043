"""Charms and domination: whom a creature won't attack, and on which side it fights."""

from msgspec.structs import replace

from rules import roster
from rules.abilities.amounts import fixed_amount, is_commanded, user_of
from rules.abilities.castings import is_directing, parts_of
from rules.abilities.filters import fights_for_foes, fits, on_one_side
from rules.abilities.outcomes import resolve
from rules.abilities.tree import deals_damage
from rules.functions import function
from rules.model.ability import Ability, Attack, Invoke
from rules.model.base import CreatureId, Side
from rules.model.effect import Effect
from rules.model.predicates import IsOneOf
from rules.resolution import Resolution
from rules.spells.confusion import provoke_the_confused, require_the_urge
from rules.srd.effects import begin_effect, effect_with_trait, end_effect, end_effects_on
from rules.stacking import Total
from rules.table import Rule, Table

_TURNCOAT = Effect("on the other side", traits=("turncoat",), secret=True)
_OTHER_SIDE: dict[Side, Side] = {"foe": "ally", "ally": "foe"}  # The party's keep their players.
_UNTHREATENING = frozenset(
    {"charm", "divination", "dispelling", "figment", "glamer", "language-dependent"}
)
_TOO_LARGE = 2  # sizes


def _swap_side(table: Table, who: CreatureId) -> None:
    if side := _OTHER_SIDE.get(table[who].side):
        roster.relabel(table, replace(table[who], side=side))


def _settle_side(table: Table, who: CreatureId) -> None:
    """Puts a creature on its latest master's side, or back on its own."""
    creature = table[who]
    turned = effect_with_trait(creature, "turncoat")
    holds = [each for each in creature.effects if "dominated" in each.traits]
    if not holds:
        must_change = turned is not None
    elif master := table.state.creatures.get(holds[-1].origin.by or 0):
        must_change = fights_for_foes(master) != fights_for_foes(creature)
    else:
        must_change = holds[-1].origin.by is None and turned is None
    if must_change and turned:
        end_effect(table, who, turned)
    elif must_change:
        _swap_side(table, who)
        begin_effect(table, who, _TURNCOAT)


def _require_no_charm(table: Table, who: CreatureId, target: CreatureId) -> None:
    for effect in table[who].effects:
        if effect.origin.by == target and not {"charmed", "dominated"}.isdisjoint(effect.traits):
            name, friend = table[who].name, table[target].name
            table.object_to(f"{name} is under {friend}'s {effect.name}, and won't attack.")


def _require_no_suicide(table: Table, who: CreatureId) -> None:
    hold = effect_with_trait(table[who], "dominated")
    if hold and "compulsion" in hold.origin.tags:
        table.object_to(f"{table[who].name} won't harm itself, though it is dominated.")


def _require_willing_to_strike(table: Table, who: CreatureId, target: CreatureId) -> None:
    attacker, victim = table.stats(who), table.stats(target)
    if "wary-of-the-large" in attacker.traits and victim.size >= attacker.size + _TOO_LARGE:
        table.object_to(f"{table[who].name} won't attack one as large as {table[target].name}.")
    if "spares-the-fallen" in attacker.traits and "unconscious" in victim.conditions:
        table.object_to(f"{table[who].name} won't harm {table[target].name}, who is unconscious.")


@function("each-new: OUTCOMES", "the first of these, and the rest to each whom that brings")
def _each_new(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    before = set(table.state.creatures)
    resolve(table, use, who, call.outcomes[:1])
    for newcomer in [each for each in table.state.creatures if each not in before]:
        resolve(table, use, newcomer, call.outcomes[1:])


@function("use-body", "its corpse is used up")
def _use_body(table: Table, use: Resolution, who: CreatureId, _: Invoke) -> None:
    body = table[who]
    if not body.death and who == user_of(table, use):
        return  # No corpse was named, so it is one that isn't on the list.
    is_gone = any(effect_with_trait(body, each) for each in ("animated", "consumed", "dust"))
    if not body.death:
        table.object_to(f"{body.name} isn't dead.")
    elif is_gone or body.death.risen or body.sheet.lifeless:
        table.object_to(f"{body.name} has left no body that can be made undead.")
    else:
        begin_effect(table, who, Effect("no corpse left", traits=("animated",)))


@function("set-loose", "obeys nobody")
def _set_loose(table: Table, _: Resolution, who: CreatureId, __: Invoke) -> None:
    if table[who].side == "ally":
        roster.relabel(table, replace(table[who], side="foe"))


@function("control NUMBER", "obeys, with up to {amount} HD of its like in all")
def _control(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    origin = replace(use.origin, spell_level=None, casting=0)
    bond = Effect("controlled", origin=origin, secret=True, zone=True, then=(Invoke("set-loose"),))
    begin_effect(table, who, bond)
    most = fixed_amount(table, use, who, call)
    if sum(table[each].sheet.level for each, _ in parts_of(table, origin)) > most:
        table.object_to(
            f"The caster controls at most {most} Hit Dice. "
            "Release some first, with uncond NAME controlled."
        )


def _is_a_threat(use: Resolution, ability: Ability) -> bool:
    if deals_damage(ability.outcomes):
        return True
    is_meant = is_commanded(use) and ability.trigger == "use" and not ability.harmless
    return is_meant and _UNTHREATENING.isdisjoint(ability.tags)


def _break_charms(table: Table, by: CreatureId, who: CreatureId) -> None:
    """Ends the charms that were laid from the side of the one who threatens."""
    for effect in table[who].effects:
        user = table.state.creatures.get(effect.origin.by or 0)
        is_charm = "charmed" in effect.traits and "charm" in effect.origin.tags
        if (is_charm or "betrayed" in effect.ends_on) and user and on_one_side(user, table[by]):
            end_effect(table, who, effect)


def _threaten(table: Table, by: CreatureId, who: CreatureId) -> None:
    end_effects_on(table, who, "attacked")
    _break_charms(table, by, who)


def turn_on(table: Table, who: CreatureId, target: CreatureId, *, is_chosen: bool = True) -> None:
    """One creature attacks another, unless a spell holds it back. That breaks the other's calm."""
    if is_chosen:
        _require_no_charm(table, who, target)
        _require_willing_to_strike(table, who, target)
        if who == target:
            _require_no_suicide(table, who)
    _threaten(table, who, target)
    provoke_the_confused(table, who, target)


class Allegiance(Rule):
    def effect_began(self, table: Table, who: CreatureId, effect: Effect) -> None:
        if "dominated" in effect.traits or effect.suppresses:
            _settle_side(table, who)
        is_spell = effect.origin.spell_level is not None and "compulsion" in effect.origin.tags
        if is_spell and "dominated" in effect.traits:
            table.tell("new-orders", who)

    def effect_ended(self, table: Table, who: CreatureId, effect: Effect) -> None:
        if "turncoat" in effect.traits:
            _swap_side(table, who)
        elif table.is_alive(who) and ("dominated" in effect.traits or effect.suppresses):
            _settle_side(table, who)

    def stops_attack(
        self, table: Table, who: CreatureId, target: CreatureId, attack: Attack, bonus: Total
    ) -> bool:
        # What comes by itself, as a spell's own blow does, is never refused.
        turn_on(table, who, target, is_chosen=bool(attack.damage) and not table.underway)
        return False

    def stops_ability(
        self, table: Table, use: Resolution, who: CreatureId, ability: Ability
    ) -> bool:
        by = user_of(table, use)
        if by is not None and table[by].effects and is_commanded(use) and not is_directing(use):
            require_the_urge(table, by, who, ability)
        if by == who and table[who].effects and is_commanded(use) and not use.willing:
            is_meant = ability.trigger == "use" and not ability.harmless and not ability.again
            if is_meant and deals_damage(ability.outcomes):
                _require_no_suicide(table, who)
        if by is None or by == who or use.willing:
            return False
        if not (table[by].effects or table[who].effects):
            return False
        threatens = _is_a_threat(use, ability)
        # An area that is already there, or that comes by itself, is nobody's attack.
        is_aimed = not ability.area or (threatens and ability.trigger == "use" and not use.held)
        if ability.name and is_commanded(use) and is_aimed:
            _require_no_charm(table, by, who)
            if threatens:
                _require_willing_to_strike(table, by, who)
            if threatens and (calm := effect_with_trait(table[by], "calmed")):
                table.object_to(f"{table[by].name} is under {calm.name}, and harms nobody.")
        if is_commanded(use) and deals_damage(ability.outcomes):
            turn_on(table, by, who, is_chosen=False)
        elif threatens and not fits(table, use, who, (IsOneOf(("reached",)),)):
            _threaten(table, by, who)
        return False
