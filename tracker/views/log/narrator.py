"""Walks a command's events, and puts each one's lines together."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from rules.evolve import evolve
from rules.model import events as e
from rules.model.creature import Creature, CreatureId
from rules.model.state import State
from rules.srd.conditions import LADDERS
from rules.stats import Stats
from tracker.views.abilities.effects import is_implied
from tracker.views.lines import Line, Tone, date, listed
from tracker.views.log import body, campaign, doings, magic, manoeuvres
from tracker.views.log.aftermath import after_fight, after_skip
from tracker.views.log.rolls import repeated_text

# Conditions that follow from numbers have no event of their own, so their changes are reported.
_DERIVED = (
    *("dying", "disabled", "staggered", "unconscious", "helpless"),
    *("exhausted", "frightened", "panicked"),
)


def narrate(
    state: State, events: Iterable[e.Event], wanted: Callable[[e.Event], bool] = lambda _: True
) -> list[Line]:
    """Tells each `wanted` event with its dice. `state` is the one before the events."""
    lines: list[Line] = []
    changes = _ConditionChanges()
    skipping, stamp = False, date(state)
    previous: e.Event | None = None
    before, kinds_told = state, set()
    events = tuple(events)
    renewed = _endings_undone(state, events)
    for event, repeats in _runs(events):
        if isinstance(event, e.TurnBegan | e.RoundBegan | e.ClockAdvanced):
            lines += changes.tell(state)
        after = evolve(state, event)
        changes.note(state, event)
        silent = _told_by_the_roll(event, previous) or not wanted(event)
        silent |= isinstance(event, e.EffectEnded) and event.effect in renewed
        told = [] if silent else list(lines_of(event, state, after))
        if told and repeats and isinstance(event, e.Rolled):
            told = [Line(repeated_text([event, *repeats], state))]
        if told and skipping and date(after) != stamp:
            stamp = date(after)
            lines.append(Line(f"{stamp}:", "turn"))
        lines += told
        if told:
            kinds_told.add(type(event))
        skipping |= isinstance(event, e.ClockAdvanced)
        state, previous = after, event
    lines += changes.tell(state)
    if e.FightEnded in kinds_told:
        lines += after_fight(state)
    if e.SkipBegan in kinds_told:
        lines += after_skip(before, state)
    return [*lines, Line(f"It is now {date(state)}.", "quiet")] if skipping else lines


def lines_of(event: e.Event, before: State, after: State) -> Iterator[Line]:
    yield from campaign.lines(event, before, after)
    yield from manoeuvres.lines(event, before, after)
    if isinstance(event, e.CreatureFact):
        was, now = before.creatures.get(event.who), after.creatures.get(event.who)
        if was and now:
            for subject in (body, magic, doings):
                yield from subject.lines(event, was, now, after)


def _runs(events: tuple[e.Event, ...]) -> Iterator[tuple[e.Event, list[e.Rolled]]]:
    """Yields each event with its repeats, as the rolls to keep like spells may be dozens."""

    def likeness(numbered: tuple[int, e.Event]) -> object:
        position, event = numbered
        if isinstance(event, e.Rolled) and event.key == "spells":
            return event.who, event.purpose
        return position

    for _, run in groupby(enumerate(events), likeness):
        first, *others = (event for _, event in run)
        yield first, [each for each in others if isinstance(each, e.Rolled)]


def _endings_undone(state: State, events: tuple[e.Event, ...]) -> set[int]:
    """Returns the ids of effects that end only to begin again, as renewed fatigue does."""
    known = {each.id: each for creature in state.creatures.values() for each in creature.effects}
    ended: dict[tuple[CreatureId, str], list[int]] = {}
    undone: set[int] = set()
    for event in events:
        match event:
            case e.EffectEnded(who, effect) if effect in known:
                ended.setdefault((who, known[effect].name), []).append(effect)
            case e.EffectBegan(who, effect):
                known[effect.id] = effect
                if effect.conditions:
                    undone.update(ended.pop((who, effect.name), ()))
            case e.TurnBegan() | e.ClockAdvanced():
                ended.clear()
    return undone


def _told_by_the_roll(event: e.Event, previous: e.Event | None) -> bool:
    """Tells whether the line of the roll before it gave the initiative or the hit."""
    match event, previous:
        case e.Attacked(outcome="hit" | "miss"), e.Rolled(key="attack"):
            return True
        case e.Seated(who=seated), e.Rolled(key="initiative", who=roller):
            return seated == roller
    return False


class _ConditionChanges:
    """Holds changes back until things settle, as one who dies is briefly dying first."""

    def __init__(self) -> None:
        self._before: dict[CreatureId, Creature] = {}
        self._named: set[tuple[CreatureId, str]] = set()

    def note(self, state: State, event: e.Event) -> None:
        if isinstance(event, e.CreatureFact) and event.who in state.creatures:
            self._before.setdefault(event.who, state.creatures[event.who])
        if isinstance(event, e.EffectBegan):
            name = event.effect.name
            steps = next((ladder for ladder in LADDERS if name in ladder), (name,))
            self._named.update((event.who, step) for step in steps)

    def tell(self, state: State) -> list[Line]:
        lines = []
        for who, was in self._before.items():
            now = state.creatures.get(who)
            if now and not now.death and now is not was:
                lines += self._changes(was, now)
        self._before.clear()
        self._named.clear()
        return lines

    def _changes(self, was: Creature, now: Creature) -> list[Line]:
        had, has = Stats(was).conditions, Stats(now).conditions
        new = (name for name in _DERIVED if name in has and name not in had)
        began = [
            name for name in new if (now.id, name) not in self._named and not is_implied(name, has)
        ]
        lines = []
        if began:
            tone: Tone = "danger" if now.dying else "warning"
            lines.append(Line(f"{now.name} is {listed(began)}.", tone))
        if "unconscious" in had and "unconscious" not in has:
            lines.append(Line(f"{now.name} wakes.", "good"))
        return lines
