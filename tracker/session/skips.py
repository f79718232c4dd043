"""What the GM must be asked before time is skipped."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from rules.abilities.rehearsal import LuckyDice
from rules.decide import Decided, decide
from rules.dice import D20
from rules.evolve import fold
from rules.model import events as e
from rules.model.commands import Skip
from rules.model.creature import Creature, CreatureId
from rules.model.state import State
from rules.questions import RollNeeded
from rules.stats import stats_of
from tracker.views.lines import Line, listed, rough_span
from tracker.views.log.aftermath import skip_warnings


def _is_worst_low(roll: RollNeeded) -> bool:
    """Tells a d20 from a d% and from dice of damage or time, which are worst when high."""
    return roll.dice == D20


def skip_question(state: State, skip: Skip) -> tuple[str, list[Line]]:
    """Returns a question, and lines that say whom the time puts at risk. There may be none."""
    title, warnings = skip_warnings(state, skip)
    if falls := list(_falls(state, skip)):
        return title if warnings else "Let time pass?", falls + warnings
    return title, warnings


def _falls(state: State, skip: Skip) -> Iterator[Line]:
    """Plays the skip with the worst of luck, and says which of the party and allies it fells."""
    at_risk = [each for each in state.friends if (each.effects or each.hp <= 0) and not each.dying]
    trial = decide(state, skip, LuckyDice(_is_worst_low)) if at_risk else None
    if not isinstance(trial, Decided):
        return
    standing, by_dice, now = {each.id: each.name for each in at_risk}, set[int | None](), state
    for events in _by_moment(trial.events):
        before, now = now, fold(now, events)
        by_dice.update(each.who for each in events if isinstance(each, e.Rolled))
        for who in [who for who in standing if _fate(now, who) not in ("", _fate(before, who))]:
            fate, when = _fate(now, who), rough_span(now.clock - state.clock)
            verb = "will" if by_dice.isdisjoint({who, None}) else "may"
            later = ", and may then die" if fate != _fate(trial.state, who) == "die" else ""
            cause = _cause(before.creatures[who], events)
            yield Line(f"{standing.pop(who)} {verb} {fate} in {when}{cause}{later}.", "danger")


def _by_moment(events: Sequence[e.Event]) -> Iterator[Sequence[e.Event]]:
    cuts = [at for at, event in enumerate(events) if isinstance(event, e.ClockAdvanced)]
    return (events[start:stop] for start, stop in pairwise([0, *cuts, len(events)]))


def _fate(state: State, who: CreatureId) -> str:
    if (creature := state.creatures.get(who)) is None:
        return ""
    if creature.death:
        return "die"
    return "drop" if creature.hp < 0 or "unconscious" in stats_of(creature).conditions else ""


def _cause(creature: Creature, events: Sequence[e.Event]) -> str:
    """Names what harmed the creature in these events, or else the effects that ran out."""
    ended = set()
    for event in events:
        match event:
            case e.HpChanged(creature.id, cause="damage", source=source) if source:
                return f", from {source}"
            case e.Rolled(creature.id, passed=False, threat=threat) if threat:
                return f", from {threat}"
            case e.EffectEnded(creature.id, effect):
                ended.add(effect)
    due = [each.name for each in creature.effects if each.id in ended and each.ends]
    return f", with the end of {listed(due)}" if due else ""
