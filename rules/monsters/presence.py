"""What a creature does just by being there: gazes, auras, a burning body and death throes."""

from msgspec.structs import replace

from rules.abilities import uses
from rules.abilities.amounts import user_of
from rules.abilities.gate import defence_against
from rules.abilities.kinds import inborn_part, is_for_itself
from rules.abilities.outcomes import resolve, set_off
from rules.abilities.uses import triggered_by
from rules.functions import function
from rules.model.ability import ITEM, Ability, Attack, Invoke
from rules.model.base import CreatureId
from rules.model.effect import Effect
from rules.model.events import Unaffected
from rules.model.sheet import Sheet
from rules.resolution import Resolution
from rules.srd.effects import end_effects
from rules.srd.links import GRAPPLING, link_to
from rules.stacking import Total
from rules.table import Rule, Table

_Source = tuple[CreatureId | None, str]  # an ability's user, and its name


@function("jointly: OUTCOMES", "for all of them, until it ends for one")
def _jointly(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """Each bearer is an anchor of the use, where otherwise only the first target is."""
    resolve(table, replace(use, first_target=who), who, call.outcomes)


def _in_grapple_with(table: Table, who: CreatureId) -> list[CreatureId]:
    return [
        each.id
        for each in table.creatures
        if link_to(each, who, *GRAPPLING) or link_to(table[who], each.id, *GRAPPLING)
    ]


def could_reach_anyone(table: Table, who: CreatureId, ability: Ability) -> bool:
    """Tells whether anyone in the fight is open to a gaze or an aura, and not under it yet."""
    use, source = uses.own_use(table.stats(who), ability), (who, ability.name)
    return any(
        all((each.origin.by, each.origin.ability) != source for each in other.effects)
        and not defence_against(table, use, other.id, ability)
        for other in table.creatures
        if other.seat and (other.id != who or is_for_itself(ability))
    )


def _auras_of(table: Table, who: CreatureId) -> set[_Source]:
    return {(who, each.name) for each in triggered_by(table, who, "always")}


def _end_around(table: Table, who: CreatureId, auras: set[_Source]) -> None:
    for other in (each.id for each in table.creatures if auras and each.id != who):
        end_effects(table, other, lambda each: (each.origin.by, each.origin.ability) in auras)


def _is_of_a_stench(effect: Effect) -> bool:
    return "poison" in effect.origin.tags and effect.conditions in (("sickened",), ("nauseated",))


class Presence(Rule):
    def renewed(self, table: Table, who: CreatureId, before: Sheet | None) -> None:
        old = [each for each in before.abilities if each.trigger == "always"] if before else []
        new = [each for each in table[who].sheet.abilities if each.trigger == "always"]
        gone = {(who, each.name) for each in old if each not in new}
        end_effects(table, who, lambda effect: (effect.origin.by, effect.origin.ability) in gone)
        for ability in (each for each in new if each not in old and not table[who].death):
            if inborn_part(ability):
                continue
            with table.setting_off(who, ability):
                resolve(table, uses.own_use(table.stats(who), ability), who, ability.outcomes)

    def turn_started(self, table: Table, who: CreatureId) -> None:
        creature = table[who]
        for ability in table.stats(who).sheet.abilities:
            if ability.trigger == "exposure" and not creature.death:
                in_force = uses.abilities_of(creature, table.rules)[ability.name.lower()]
                is_spent = uses.uses_left(table.state, creature, in_force) == 0
                if not is_spent and could_reach_anyone(table, who, in_force):
                    table.tell("exposure", who, text=ability.name)
                    if "gaze" in ability.tags and creature.seat and creature.seat.turns == 1:
                        table.tell("averting", who)
            elif ability.trigger == "grappling":
                for other in _in_grapple_with(table, who):
                    set_off(table, who, ability, other)

    def stops_ability(
        self, table: Table, use: Resolution, who: CreatureId, ability: Ability
    ) -> bool:
        """A creature is immune to its own poison, and to that of its kind."""
        by = user_of(table, use)
        if "poison" not in ability.tags or ITEM in ability.tags or by is None:
            return False
        own, users = table[who].sheet, table[by].sheet
        same = (each for each in users.abilities if each.name == ability.name)
        if own.type != users.type or not any(each in own.abilities for each in same):
            return False
        table.emit(Unaffected(who, ability.name, "immune"))
        return True

    def stops_attack(
        self, table: Table, who: CreatureId, target: CreatureId, attack: Attack, bonus: Total
    ) -> bool:
        repelled = {e.origin.ability for e in table[target].effects if "repellent" in e.traits}
        if not attack.ranged and any(each.name in repelled for each in table[who].sheet.abilities):
            table.object_to(f"{table[who].name} can't come within reach of {table[target].name}.")
        return False

    def effect_ended(self, table: Table, who: CreatureId, effect: Effect) -> None:
        """An aura that is dispelled on its owner ends for those around it."""
        source = (effect.origin.by, effect.origin.ability)
        is_gone = all((e.origin.by, e.origin.ability) != source for e in table[who].effects)
        if is_gone and source in _auras_of(table, who):
            _end_around(table, who, {source})

    def effect_began(self, table: Table, who: CreatureId, effect: Effect) -> None:
        if "poison" in effect.immune:
            end_effects(table, who, _is_of_a_stench)

    def died(self, table: Table, who: CreatureId) -> None:
        _end_around(table, who, _auras_of(table, who))
        for ability in triggered_by(table, who, "death"):
            if is_for_itself(ability):
                resolve(table, uses.own_use(table.stats(who), ability), who, ability.outcomes)
            else:
                table.tell("throes", who, text=ability.name)
