"""Afflictions that only certain spells end, those whose dead rise, and those that feed."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.abilities.amounts import fixed_amount, user_of
from rules.abilities.outcomes import resolve
from rules.functions import function
from rules.model.ability import Ability, Invoke
from rules.model.base import DAY, CreatureId
from rules.model.creature import Rising
from rules.model.effect import Effect, Moment
from rules.model.events import RisingChanged
from rules.resolution import Resolution
from rules.srd.effects import begin_effect, end_effect, feed_temp_hp
from rules.srd.hit_points import healing_room, restore_hp
from rules.table import Rule, Table

_CURED_BY = "cured by "  # opens a tag of an effect's origin, before the name of the cure


def _other_tags(tags: Iterable[str]) -> tuple[str, ...]:
    return tuple(each for each in tags if not each.startswith(_CURED_BY))


@function("cured-by WORDS: OUTCOMES", "until {words}")
def _cured_by(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """An inner call replaces the cures of an outer one, as when an affliction has set in."""
    tags = (*_other_tags(use.origin.tags), *(_CURED_BY + each for each in call.words))
    resolve(table, replace(use, origin=replace(use.origin, tags=tags)), who, call.outcomes)


@function("slain-rise WORDS: OUTCOMES", "a humanoid that this slays rises as {words}")
def _slain_rise(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """It rises a day later, unless the second word is `at midnight` or `at once`."""
    was_alive = table.is_alive(who)
    resolve(table, use, who, call.outcomes)
    victim = table.state.creatures.get(who)
    if was_alive and victim and victim.death and victim.sheet.type == "humanoid":
        _, since_midnight = table.state.calendar(table.state.clock)
        wait = DAY - since_midnight if "at midnight" in call.words else DAY
        wait = 0 if "at once" in call.words else wait
        table.emit(RisingChanged(who, Rising(call.words[0], Moment(table.state.clock + wait))))


@function("crumbling: OUTCOMES", "withers, to dust if it kills")
def _crumbling(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    resolve(table, use, who, call.outcomes)
    if who in table.state.creatures and table[who].death:
        begin_effect(table, who, Effect("turned to dust", traits=("dust",)))


@function("cast-by NUMBER WORD: OUTCOMES", "from a {words} of level {amount} or more")
def _cast_by(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """With no caster named, the caster level alone decides."""
    wanted, by = call.words[0], user_of(table, use)
    is_one = by is None or table[by].sheet.casts_as == wanted or table[by].sheet.class_level(wanted)
    if is_one and use.origin.level >= fixed_amount(table, use, who, call):
        resolve(table, use, who, call.outcomes)


@function("thrive NUMBER", "the user heals {amount}, and keeps any excess for an hour")
def _thrive(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    if (by := user_of(table, use)) is None or not table.is_alive(by):
        return
    points = fixed_amount(table, use, who, call) * (2 if use.critical else 1)
    if healed := min(points, healing_room(table, by)):
        restore_hp(table, by, healed, "healing", "magic")
    feed_temp_hp(table, by, points - healed, use.origin.ability)


class Cures(Rule):
    def stops_ability(
        self, table: Table, use: Resolution, who: CreatureId, ability: Ability
    ) -> bool:
        """Ending one effect may leave an aftermath, which the same cure ends too."""
        tag = _CURED_BY + (ability.casts or ability.name).lower()
        while cured := next((each for each in table[who].effects if tag in each.origin.tags), None):
            end_effect(table, who, cured)
        return False
