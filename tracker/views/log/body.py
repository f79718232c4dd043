"""Lines about a creature's wounds, scores, rest and death."""

from collections.abc import Iterator

from rules import near_death
from rules.model import events as e
from rules.model.base import MINUTE
from rules.model.creature import Creature, Rising
from rules.model.effect import NEGATIVE_LEVEL
from rules.model.state import State
from rules.stats import Stats
from tracker.views.english import is_participle, with_article
from tracker.views.lines import Line, date, span
from tracker.views.log.arithmetic import working_text

_CAUSES: dict[e.Cause, str] = {
    "neglect": "lying untended",
    "care": "long-term care",
    "fast-healing": "fast healing",
    "hour": "an hour's recovery",
    "raised": "being raised",
    "set": "the GM's ruling",
}
# Hit points move with these, though nothing harms or heals.
_CHANGES: dict[e.Cause, str] = {
    "constitution": "the change in Con",
    "level": "the change of level",
    "maximum": "the new maximum",
    "death": "the new maximum",
}
_WORTH_TELLING = 10 * MINUTE  # of lost rest; the rounds lain unconscious in a fight are no news


def lines(event: e.CreatureFact, was: Creature, now: Creature, state: State) -> Iterator[Line]:
    match event:
        case e.HpChanged():
            yield _hp(event, was)
        case e.NonlethalChanged(cause="hour", total=was.nonlethal):
            pass  # Cold or hunger keeps it from healing.
        case e.NonlethalChanged() if not now.death:
            yield _nonlethal(event, was)
        case e.StabilityChanged(stability=stability) if stability and not was.stability:
            yield Line(f"{now.name} is stable{', and tended' if stability.tended else ''}.", "good")
        case e.StabilityChanged(stability=stability) if stability and was.stability:
            if stability.tended and not was.stability.tended:
                yield Line(f"{now.name} will now heal naturally.", "good")
        case e.AbilityChanged():
            yield _ability(event, was, now)
        case e.RestChanged():
            yield from _rest(was, now, state)
        case e.FallChanged():
            yield from _fall(was, now, state)
        case e.Died(death=death):
            word = "destroyed" if now.sheet.lifeless else "dead"
            yield Line(f"{now.name} is {word} ({death.cause}).", "danger")
        case e.Revived():
            yield Line(f"{now.name} lives again.", "good")
        case e.RisingChanged(rising=rising) if rising:
            yield Line(f"{now.name} {_rises(rising, state)}", "danger")


def _hp(event: e.HpChanged, was: Creature) -> Line:
    name, amount, working = was.name, event.amount, working_text(event.working)
    sums = f" ({working})" if working else ""
    change = f"{was.hp} → {event.hp}" if event.hp != was.hp else f"stays at {event.hp}"
    source = f" {cause_text(event)}" if event.source else ""
    match event.cause, event.working:
        case "damage", (e.Adjustment("dealt", dealt),) if dealt == amount:
            return Line(f"{name} takes {working} damage{source}: {change}.", "warning")
        case "damage", _:
            return Line(f"{name} takes {amount or 'no'} damage{source}{sums}: {change}.", "warning")
        case "healing", _:
            return Line(f"{name} is healed for {amount}{sums}: {change}.", "good")
        case "bleeding", _:
            return Line(f"{name} bleeds: {change}.", "danger")
        case "set", _:
            return Line(f"{name} is set to {event.hp} hp, from {was.hp}.")
    if event.hp < was.hp or event.cause == "exertion" or not amount:
        cause = cause_text(event, "to")
        return Line(f"{name} loses {amount} hp {cause}{sums}: {change}.", "warning")
    sums = f" ({amount}, {working})" if working else ""
    return Line(f"{name} gains {event.hp - was.hp} hp {cause_text(event)}{sums}: {change}.", "good")


def cause_text(event: e.HpChanged | e.NonlethalChanged, preposition: str = "from") -> str:
    """Words the cause to end a sentence, as in `from fast healing` or `as rage ends`."""
    source = f"the {NEGATIVE_LEVEL}" if event.source == NEGATIVE_LEVEL else event.source
    if event.cause == "effect-end":
        return f"as {source} ends"
    if event.cause in _CHANGES and not source:
        return f"with {_CHANGES[event.cause]}"
    source = f"being {source}" if is_participle(source) else source
    return f"{preposition} {source or _CAUSES.get(event.cause, event.cause)}"


def _nonlethal(event: e.NonlethalChanged, was: Creature) -> Line:
    change = event.total - was.nonlethal
    source = "" if event.cause == "damage" and not event.source else f" {cause_text(event)}"
    sums = f" ({working_text(event.working)})" if event.working else ""
    if change < 0:
        return Line(f"{was.name} sheds {-change} nonlethal{source}: now {event.total}.", "good")
    return Line(f"{was.name} takes {change} nonlethal{source}{sums}: now {event.total}.", "warning")


def _ability(event: e.AbilityChanged, was: Creature, now: Creature) -> Line:
    score = event.score
    drain = event.drain - was.ability_drain.get(score, 0)
    points = drain + event.damage - was.ability_damage.get(score, 0)
    change = f"{Stats(was).score(score)} → {Stats(now).score(score)}"
    if points < 0:
        return Line(f"{now.name} regains {-points} {score.title()}: {change}.", "good")
    if drain > 0 and not points:
        return Line(f"{drain} of {now.name}'s {score.title()} damage becomes drain.", "warning")
    kind = "drain" if drain else "damage"
    return Line(f"{now.name} takes {points} {score.title()} {kind}: {change}.", "warning")


def _rest(was: Creature, now: Creature, state: State) -> Iterator[Line]:
    to_go = near_death.rest_to_go(now, state.clock)
    if now.nursed and not was.nursed:
        yield Line(f"{now.name} is in long-term care: the coming rest heals double.", "good")
    elif not now.death and to_go - near_death.rest_to_go(was, state.clock) >= _WORTH_TELLING:
        yield Line(f"{now.name}'s rest is broken: {span(to_go)} to go.", "warning")


def _fall(was: Creature, now: Creature, state: State) -> Iterator[Line]:
    old, new = was.fall, now.fall
    if not (old and new):
        return
    if new.clock != old.clock or (old.spells_rolled and not new.spells_rolled):
        yield Line(f"{now.name} falls again: the day of rest starts anew.", "danger")
    elif new.care_hours is not None and old.care_hours is None:
        to_go = span(near_death.rest_to_go(now, state.clock))
        yield Line(f"{now.name} needs {to_go} of rest.", "good" if new.care_hours else "plain")


def _rises(rising: Rising, state: State) -> str:
    kind = with_article(rising.kind)
    if rising.due is None:
        return f"rises as {kind}! Type rise to add it."
    if rising.at_night:
        return f"will rise as {kind} on {date(state, rising.due.clock)}."
    return f"will rise as {kind} in {span(rising.due.clock - state.clock)}."
