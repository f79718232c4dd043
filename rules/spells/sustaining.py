"""What lasts only while someone keeps it up: an aura, a spell's centre, or concentration."""

from collections.abc import Callable

from msgspec.structs import replace

from rules.abilities import castings
from rules.abilities.amounts import fixed_amount, user_of
from rules.abilities.castings import ANCHOR, CONCENTRATING
from rules.abilities.gate import spell_resistance_stops
from rules.abilities.held_spells import held_now, is_held
from rules.abilities.outcomes import resolve
from rules.functions import function
from rules.model.ability import Invoke, SavingThrow
from rules.model.base import MINUTE, ROUND, CreatureId
from rules.model.commands import Cast
from rules.model.effect import Effect
from rules.model.events import EffectChanged, EffectEnded, Unaffected
from rules.model.keywords import HELD_CHARGE, INSTANTANEOUS, NO_ACTION
from rules.resolution import Resolution
from rules.srd.actions import hindrance
from rules.srd.checks import roll_d20
from rules.srd.effects import end_effect, end_effects
from rules.srd.levels import add_xp, require_xp
from rules.srd.skills import skill_total
from rules.table import Rule, Table

_DOWN = frozenset({"dead", "unconscious", "asleep", "petrified"})
PERMANENT = "permanent"
_FREE_LEVELS, _XP_A_LEVEL = 8, 500  # Permanency costs this for each caster level that it needs.
_REARMS = 10 * MINUTE
_WOUND_DC = 10  # before the damage and the spell's level


@function("prolong", "the spell lasts a round longer")
def _prolong(table: Table, use: Resolution, _: CreatureId, __: Invoke) -> None:
    """A spell's own duration starts to count only once its caster stops concentrating."""
    for who, effect in castings.parts_of(table, use.origin):
        if effect.ends:
            later = replace(effect.ends, clock=effect.ends.clock + ROUND)
            table.emit(EffectChanged(who, replace(effect, ends=later)))


@function("end-spell", "the spell ends")
def _end_spell(table: Table, use: Resolution, _: CreatureId, __: Invoke) -> None:
    castings.end_parts(table, castings.parts_of(table, use.origin))


@function("as-granted [WORDS]: OUTCOMES", "as part of the effect that grants this")
def _as_granted(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """What it begins lasts as long as that effect, and a save that `ends` ends that effect.

    Any words are further tags.
    """
    for effect in reversed(table[user_of(table, use) or who].effects):
        if any(each.name == use.origin.ability for each in effect.abilities):
            origin = replace(effect.origin, tags=(*effect.origin.tags, *call.words))
            use = replace(use, origin=origin, held=effect, effect=effect)
            break
    resolve(table, use, who, call.outcomes)


@function("centred: OUTCOMES", "unless it resists or makes a Will save, which ends the spell")
def _centred(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    ending = Invoke("end-spell")
    save = SavingThrow("will", on_fail=call.outcomes, on_pass=(ending,))
    resolve(table, use, who, (ending if spell_resistance_stops(table, use, who) else save,))


@function("in-place: OUTCOMES", "while the spell holds")
def _in_place(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    if (held := held_now(table, use)) or use.held is None:
        resolve(table, replace(use, held=held), who, call.outcomes)


@function("sprung for TIME", "once it is set off, it lasts {lasts}")
def _sprung(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """A spell that waits is set off by the first creature that meets it, whatever it resists."""
    if not (use.targets_named and (held := held_now(table, use))):
        return
    if held.next_repeat and held.next_repeat.clock > table.state.clock:
        table.object_to(f"The {use.origin.ability} is spent, and isn't ready yet.")
    if PERMANENT not in held.origin.tags:
        resolve(table, use, who, (Invoke("cut-short", lasts=call.lasts),))


@function("until-spent NUMBER: OUTCOMES", "up to {amount} hp in all, over all its uses")
def _until_spent(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """The held spell's points are what is left. A permanent one is ready again in ten minutes."""
    whole, by, held = fixed_amount(table, use, who, call), user_of(table, use), held_now(table, use)
    left = use.rolled.setdefault(id(call), (held and held.points) or whole) - max(0, table[who].hp)
    if left < 0:
        table.emit(Unaffected(who, use.origin.ability, "pool"))
        return
    use.rolled[id(call)] = left
    resolve(table, use, who, call.outcomes)
    if by is None or held is None:
        return
    if left:
        table.emit(EffectChanged(by, replace(held, points=left)))
    elif PERMANENT in held.origin.tags:
        table.emit(EffectChanged(by, replace(held, points=None, next_repeat=table.after(_REARMS))))
    else:
        end_effect(table, by, held)


@function("make-permanent NUMBER [WORD]", "permanent, from caster level {amount}", words=("own",))
def _make_permanent(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """The choice names a spell that the target bears. An `own` one is only for the caster."""
    least, by = fixed_amount(table, use, who, call), user_of(table, use)
    cost, spell = (least - _FREE_LEVELS) * _XP_A_LEVEL, use.choice or ""
    if use.origin.level < least:
        table.object_to(f"Making {spell} permanent takes caster level {least}.")
    if call.words and by not in (None, who):
        table.object_to(f"{spell.capitalize()} can be made permanent only on the caster.")
    borne = [each for each in table[who].effects if spell in (each.origin.ability, each.name)]
    cast = (each for other in table.creatures for each in other.effects if each.origin.by == who)
    if not (found := borne or [e for e in cast if e.origin.ability == spell and not call.words]):
        table.object_to(f"{table[who].name} has no {spell} running.")
    parts = castings.parts_of(table, found[-1].origin) if found else []
    if any(is_held(part) for _, part in parts):  # What it has done to those who met it runs out.
        parts = [(at, e) for at, e in parts if is_held(e) or e.zone or at == e.origin.by]
    for bearer, part in parts:
        origin = replace(part.origin, tags=(*part.origin.tags, PERMANENT))
        if call.words:
            origin = replace(origin, tags=(*origin.tags, "sealed"), level=use.origin.level)
        if CONCENTRATING in part.conditions:
            table.emit(EffectEnded(bearer, part.id))
        else:
            table.emit(EffectChanged(bearer, replace(part, origin=origin, ends=None)))
    if by is not None and table[by].sheet.xp is not None:
        require_xp(table, by, cost)
        add_xp(table, by, -cost)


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
        for bearer in table.under_special_effects():
            for effect in bearer.effects:
                if effect.ends_on and _has_lapsed(table, effect):
                    castings.release(table, bearer.id, effect)

    def effect_ended(self, table: Table, who: CreatureId, effect: Effect) -> None:
        if ANCHOR in (effect.dormant or effect).traits:
            parts = castings.parts_of(table, effect.origin)
            castings.end_parts(table, [part for part in parts if _is_sustained(part[1])])
        elif NO_ACTION in effect.origin.tags and is_held(effect):  # Its area goes with it.
            parts = castings.parts_of(table, effect.origin)
            castings.end_parts(table, [part for part in parts if part[1].zone])

    def casting(self, table: Table, command: Cast, finish: Callable[[bool], None]) -> None:
        castings.stop_concentrating(table, command.who)
        end_effects(table, command.who, _is_a_held_touch)
        finish(True)

    def hp_fell(self, table: Table, who: CreatureId, before: int) -> None:
        for mark in table[who].effects:
            if CONCENTRATING in mark.conditions and not _concentrates_on(table, who, mark, before):
                end_effect(table, who, mark)


def _is_a_held_touch(effect: Effect) -> bool:
    """The charges of a touch spell are lost when its caster begins another spell."""
    if HELD_CHARGE in effect.traits:
        return True
    touches = (each for each in effect.abilities if each.aim and not each.aim.ranged)
    return any(each.again and INSTANTANEOUS in each.tags for each in touches)


def _is_sustained(effect: Effect) -> bool:
    """Tells whether it ends with its spell. A fall or a ruined sword is left for good."""
    return effect.origin.spell_level is not None or effect.ends is not None or bool(effect.ends_on)


def _concentrates_on(table: Table, who: CreatureId, mark: Effect, hp_before: int) -> bool:
    caster = table.stats(who)
    if hindrance(caster, "cast"):
        return False
    levels = (effect.origin.spell_level or 0 for _, effect in castings.parts_of(table, mark.origin))
    dc = _WOUND_DC + hp_before - caster.creature.hp + max(levels, default=0)
    bonus, purpose = skill_total(caster, "concentration"), "Concentration check for the wound"
    return roll_d20(table, who, "check", purpose, bonus, dc).passed
