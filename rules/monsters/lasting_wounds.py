"""Wounds that go on bleeding, and those that resist healing."""

from msgspec.structs import replace

from rules.abilities.amounts import roll_amount, user_of
from rules.abilities.outcomes import resolve
from rules.functions import function
from rules.model.ability import Ability, EndEffects, Invoke
from rules.model.amounts import Scaled
from rules.model.base import CreatureId
from rules.model.creature import Creature
from rules.model.effect import Effect
from rules.model.events import AbilityUsed, HpChanged, SpellCast, Unaffected, Working
from rules.resolution import Resolution
from rules.srd.checks import roll_d20
from rules.srd.effects import begin_effect, end_effects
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


def _dcs_against(creature: Creature, spell: Ability) -> list[int]:
    """Returns the DC of each curse that makes the spell need a caster level check."""
    ended = (each.words for each in spell.outcomes if isinstance(each, EndEffects))
    heals, lifts = "healing" in spell.tags, any("curse" in words for words in ended)
    return [
        each.origin.dc or 0
        for each in creature.effects
        if (heals and _is_curse(each)) or ((heals or lifts) and _ACCURSED in each.traits)
    ]


def _is_typed_healing(table: Table) -> bool:
    """Tells whether the healing came from the heal command, which names no caster."""
    changes = [each for each in table.events if isinstance(each, HpChanged)]
    is_plain = bool(changes) and changes[-1].cause == "healing" and not changes[-1].source
    return is_plain and not any(isinstance(x, AbilityUsed | SpellCast) for x in table.events)


class LastingWounds(Rule):
    def stops_ability(
        self, table: Table, use: Resolution, who: CreatureId, ability: Ability
    ) -> bool:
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
        by_magic = (isinstance(each, AbilityUsed | SpellCast) for each in table.events)
        if "diseased" in effect.conditions and table.is_alive(who) and any(by_magic):
            same = [e for e in table[who].effects if e.origin.ability == effect.origin.ability]
            if len(same) == 1 and _ACCURSED in same[0].traits:
                begin_effect(table, who, effect)

    def rallied(self, table: Table, who: CreatureId) -> None:
        creature = table[who]
        dcs = [e.origin.dc or 0 for e in creature.effects if _is_curse(e) or _ACCURSED in e.traits]
        if dcs and _is_typed_healing(table):
            check = f"a DC {max(dcs)} caster level check"
            table.tell("by-hand", text=f"A spell needs {check} to heal it. If that fails, undo.")
        if any(map(_is_curse, creature.effects)) and creature.hp >= stats_of(creature).max_hp:
            end_effects(table, who, _is_curse)
