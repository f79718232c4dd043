"""Wounds that go on bleeding, and those that resist healing."""

from msgspec.structs import replace

from rules.abilities.amounts import fixed_amount, roll_amount, user_of
from rules.abilities.outcomes import resolve
from rules.functions import function
from rules.model.ability import Ability, EndEffects, Invoke
from rules.model.amounts import Scaled
from rules.model.base import CreatureId
from rules.model.creature import Creature
from rules.model.effect import Effect
from rules.model.events import Cause, Unaffected, Working
from rules.resolution import Resolution
from rules.srd import skills
from rules.srd.checks import roll_d20
from rules.srd.effects import begin_effect, end_effect, end_effects
from rules.srd.hit_points import break_rest, lose_hp
from rules.stacking import total_of
from rules.stats import stats_of
from rules.table import HealingKind, Rule, Table

_ACCURSED = "accursed"


def _is_curse(effect: Effect) -> bool:
    return "cursed-wound" in effect.traits


@function("bleed [AMOUNT]", "loses {amount} hp")
def _bleed(table: Table, use: Resolution, who: CreatureId, outcome: Invoke) -> None:
    points = roll_amount(table, use, who, outcome.amount, "bleeding") if outcome.amount else 1
    break_rest(table, who)
    lose_hp(table, who, points, "effect", source=use.origin.ability)


@function("accursed NUMBER: OUTCOMES", "with a curse that healing must overcome at DC {amount}")
def _accursed(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """Lays a curse beside whatever the outcomes leave."""
    before = len(table[who].effects)
    resolve(table, use, who, call.outcomes)
    if table.is_alive(who) and len(table[who].effects) > before:
        dc = roll_amount(table, use, who, call.amount or Scaled(), "DC")
        origin = replace(use.origin, dc=dc, tags=("curse",))
        name = f"curse of {origin.ability}"
        begin_effect(table, who, Effect(name, origin=origin, traits=(_ACCURSED,), secret=True))


@function("extract NUMBER WORDS: OUTCOMES", "draws one {words}, and if Heal misses DC {amount}")
def _extract(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """The target is the healer, and the user is the one in whom the thing is lodged."""
    patient, dc = user_of(table, use) or who, fixed_amount(table, use, who, call)
    if lodged := next((each for each in table[patient].effects if each.name in call.words), None):
        is_clean = skills.roll(table, skills.roller(table.stats(who), "heal"), dc) >= dc
        end_effect(table, patient, lodged)
        if not is_clean:
            resolve(table, use, patient, call.outcomes)


def _dcs_against(creature: Creature, spell: Ability) -> list[int]:
    """Returns the DC of each curse that makes the spell need a caster level check."""
    ended = (each.words for each in spell.outcomes if isinstance(each, EndEffects))
    heals, lifts = "healing" in spell.tags, any("curse" in words for words in ended)
    return [
        each.origin.dc or 0
        for each in creature.effects
        if (heals and _is_curse(each)) or ((heals or lifts) and _ACCURSED in each.traits)
    ]


def _is_kept_by_a_curse(creature: Creature, cure: Ability) -> bool:
    """Tells whether it only cures disease, and a curse keeps up each that the creature has."""
    if not (cursed := {e.origin.ability for e in creature.effects if _ACCURSED in e.traits}):
        return False
    diseases = {e.origin.ability for e in creature.effects if "diseased" in e.conditions}
    cures = [isinstance(each, EndEffects) and "disease" in each.words for each in cure.outcomes]
    return cures == [True] and diseases <= cursed


class LastingWounds(Rule):
    def stops_ability(
        self, table: Table, use: Resolution, who: CreatureId, ability: Ability
    ) -> bool:
        if _is_kept_by_a_curse(table[who], ability):
            table.emit(Unaffected(who, ability.name, "cursed"))
            return True
        if use.origin.spell_level is None or not (dcs := _dcs_against(table[who], ability)):
            return False
        bonus = total_of("caster level", use.origin.level)
        purpose = f"to overcome the curse on {table[who].name}"
        if roll_d20(table, user_of(table, use), "check", purpose, bonus, max(dcs)).passed:
            return False
        table.emit(Unaffected(who, ability.name, "cursed"))
        return True

    def limit_healing(
        self, creature: Creature, amount: int, kind: HealingKind
    ) -> tuple[int, Working]:
        cursed = kind != "magic" and any(map(_is_curse, creature.effects))
        return 0 if cursed else amount, ()

    def effect_ended(self, table: Table, who: CreatureId, effect: Effect) -> None:
        """A disease that a curse keeps up is back as soon as magic cures it."""
        if "diseased" in effect.conditions and table.is_alive(who) and table.deed:
            same = [e for e in table[who].effects if e.origin.ability == effect.origin.ability]
            if len(same) == 1 and _ACCURSED in same[0].traits:
                begin_effect(table, who, effect)

    def rallied(self, table: Table, who: CreatureId, cause: Cause | None = None) -> None:
        creature = table[who]
        dcs = [e.origin.dc or 0 for e in creature.effects if _is_curse(e) or _ACCURSED in e.traits]
        if dcs and cause == "healing" and not table.deed:  # The heal command names no caster.
            table.tell("cursed-healing", figures=(max(dcs),))
        if any(map(_is_curse, creature.effects)) and creature.hp >= stats_of(creature).max_hp:
            end_effects(table, who, _is_curse)
