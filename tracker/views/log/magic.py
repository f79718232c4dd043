"""Lines about effects, conditions and spells."""

from collections.abc import Iterator

from rules import near_death
from rules.model import events as e
from rules.model.creature import Creature
from rules.model.effect import NEGATIVE_LEVEL, Effect
from rules.model.state import State
from rules.srd.effects import TEMP_HP
from rules.srd.slots import power_cost, power_points, ready_slots
from rules.stats import Stats
from tracker.views.effects import describe_effect
from tracker.views.lines import Line, counted, listed, sentence, span


def lines(event: e.CreatureFact, was: Creature, now: Creature, state: State) -> Iterator[Line]:
    match event:
        case e.EffectBegan(effect=effect):
            yield _began(effect, now, state)
        case e.EffectEnded(effect=ended) if not now.death:
            for effect in was.effects:
                if effect.id == ended:
                    yield from _ended(effect, now)
        case e.SlotsChanged() if not now.death:
            yield from _slots(event, was, now)
        case e.PowerPointsChanged():
            yield Line(f"{now.name}'s power points: {power_points(was)} → {power_points(now)}.")
        case e.SpellCast(spell=spell, works=True):
            yield Line(f"{now.name} casts {spell}.")
        case e.SpellCast(spell=spell):
            yield Line(f"{now.name} casts {spell}, but loses control: it does not work.", "warning")


def _is_condition(effect: Effect) -> bool:
    return effect.conditions == (effect.name.lower(),)


def _began(effect: Effect, bearer: Creature, state: State) -> Line:
    name = bearer.name
    lasts = f" for {span(effect.ends.clock - state.clock)}" if effect.ends else ""
    if effect.name == NEGATIVE_LEVEL:
        return _negative_level(effect, bearer, lasts)
    if effect.name == TEMP_HP:
        return Line(f"{name} gains {effect.temp_hp} temporary hp{lasts}.", "good")
    if effect.name == near_death.DEBILITATED:
        cap = near_death.healing_cap(bearer)
        return Line(f"{name} is debilitated: healing is halved, up to {cap} hp.", "danger")
    if effect.save_dc is not None:
        return Line(f"{name} has a dose of poison: a second save is due in a minute.", "warning")
    if _is_condition(effect):
        escalated = effect.name.lower() not in Stats(bearer).conditions
        return Line(
            f"{name} is {effect.name}{' on top of that' if escalated else ''}{lasts}.", "warning"
        )
    does = describe_effect(effect)
    return Line(f"{name} has {effect.name}{lasts}{f': {does}' if does else ''}.")


def _negative_level(effect: Effect, bearer: Creature, lasts: str) -> Line:
    until = lasts if effect.save_dc is None else f": a DC {effect.save_dc} save is due in a day"
    text = f"{bearer.name} takes a negative level (now {len(bearer.negative_levels)}){until}."
    if power := effect.power:
        text += (
            f" It holds back {power.name} and {counted(power_cost(power.level), 'power point')}."
        )
    return Line(text, "danger")


def _ended(effect: Effect, bearer: Creature) -> Iterator[Line]:
    name = bearer.name
    if effect.name == NEGATIVE_LEVEL:
        back = f", and {effect.power.name} returns" if effect.power else ""
        yield Line(f"A negative level leaves {name}{back}.", "good")
    elif effect.name == TEMP_HP:
        if effect.temp_hp:
            yield Line(f"{name}'s {effect.temp_hp} temporary hp end.", "quiet")
    elif not _is_condition(effect):
        yield Line(f"{sentence(effect.name)} ends on {name}.")
    elif effect.name.lower() in Stats(bearer).conditions:
        yield Line(f"One cause ends, but {name} is still {effect.name}.")
    else:
        yield Line(f"{name} is no longer {effect.name}.", "good")


def _slots(event: e.SlotsChanged, was: Creature, now: Creature) -> Iterator[Line]:
    pairs = zip(was.slots, now.slots, strict=False)
    spells = listed(new.label for old, new in pairs if old != new)
    left = "/".join(map(str, ready_slots(now)))
    match event.cause:
        case "cast":
            yield Line(f"{now.name}'s slots: {left}.", "quiet")
        case "lost" | "drained":
            yield Line(f"{now.name} loses {spells}; slots {left}.", "warning")
        case "returned":
            yield Line(f"{now.name} gets back {spells}; slots {left}.", "good")
        case "rested":
            yield Line(f"{now.name}'s spells are back; slots {left}.", "good")
