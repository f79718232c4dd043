"""What lasts only while someone keeps it up: an aura, a spell's centre, or concentration."""

from collections.abc import Callable

from msgspec.structs import replace

from rules.abilities import castings
from rules.abilities.castings import ANCHOR, CONCENTRATING
from rules.functions import function
from rules.model.ability import Invoke
from rules.model.base import ROUND, CreatureId
from rules.model.commands import Cast
from rules.model.effect import Effect
from rules.model.events import EffectChanged
from rules.resolution import Resolution
from rules.srd.actions import hindrance
from rules.srd.checks import roll_d20
from rules.srd.effects import end_effect
from rules.srd.skills import skill_total
from rules.table import Rule, Table

_DOWN = frozenset({"dead", "unconscious", "asleep", "petrified"})
_WOUND_DC = 10  # before the damage and the spell's level


@function("prolong", "the spell lasts a round longer")
def _prolong(table: Table, use: Resolution, _: CreatureId, __: Invoke) -> None:
    """A spell's own duration starts to count only once its caster stops concentrating."""
    for who, effect in castings.parts_of(table, use.origin):
        if effect.ends:
            later = replace(effect.ends, clock=effect.ends.clock + ROUND)
            table.emit(EffectChanged(who, replace(effect, ends=later)))


def _has_lapsed(table: Table, effect: Effect) -> bool:
    is_mark = CONCENTRATING in effect.conditions
    needs_effort = is_mark or "concentration" in effect.ends_on
    if effect.origin.by is None or not (needs_effort or "user-down" in effect.ends_on):
        return False
    if not table.is_alive(effect.origin.by):
        return True
    user = table.stats(effect.origin.by)
    if is_mark and len(castings.parts_of(table, effect.origin)) == 1:
        return True  # Nothing is left of the spell.
    if needs_effort and hindrance(user, "cast" if is_mark else "use"):
        return True
    return not _DOWN.isdisjoint(user.conditions)


class Sustaining(Rule):
    def settling(self, table: Table) -> None:
        for bearer in table.creatures:
            for effect in bearer.effects:
                if effect.ends_on and _has_lapsed(table, effect):
                    castings.release(table, bearer.id, effect)

    def effect_ended(self, table: Table, who: CreatureId, effect: Effect) -> None:
        if ANCHOR in (effect.dormant or effect).traits:
            parts = castings.parts_of(table, effect.origin)
            castings.end_parts(table, [part for part in parts if _is_sustained(part[1])])

    def casting(self, table: Table, command: Cast, finish: Callable[[bool], None]) -> None:
        castings.stop_concentrating(table, command.who)
        finish(True)

    def hp_fell(self, table: Table, who: CreatureId, before: int) -> None:
        for mark in table[who].effects:
            if CONCENTRATING in mark.conditions and not _concentrates_on(table, who, mark, before):
                end_effect(table, who, mark)


def _is_sustained(effect: Effect) -> bool:
    """What a spell leaves for good, such as a fall or a ruined sword, outlasts it."""
    return effect.origin.spell_level is not None or effect.ends is not None or bool(effect.ends_on)


def _concentrates_on(table: Table, who: CreatureId, mark: Effect, hp_before: int) -> bool:
    caster = table.stats(who)
    if hindrance(caster, "cast"):
        return False
    levels = (effect.origin.spell_level or 0 for _, effect in castings.parts_of(table, mark.origin))
    dc = _WOUND_DC + hp_before - caster.creature.hp + max(levels, default=0)
    bonus, purpose = skill_total(caster, "concentration"), "Concentration check for the wound"
    return roll_d20(table, who, "check", purpose, bonus, dc).passed
