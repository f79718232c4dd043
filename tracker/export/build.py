"""One pass over the standing commands, cut into fights and the times between."""

from collections.abc import Hashable, Sequence
from typing import Protocol

from msgspec import Struct

from rules.model.events import Event
from rules.model.state import State
from tracker.export.draft import PartDraft
from tracker.export.model import Consequence, Recap, RecapPart, Tally
from tracker.store.chapters import Chapter, chapter, chapters
from tracker.store.history import History


class Reporter(Protocol):
    """Decides what one kind of reader is told."""

    for_players: bool

    def date(self, state: State) -> str: ...

    def open(self, draft: PartDraft, state: State) -> None:
        """Reports who is there as a part begins."""

    def report(self, draft: PartDraft, state: State, events: Sequence[Event]) -> State:
        """Reports one command's events, and returns the state after them."""

    def still_open(self, state: State) -> list[Consequence]: ...


class _Stretch(Struct, frozen=True):
    first: int
    last: int
    title: str
    fight: int | None = None


def build_recap(history: History, reporter: Reporter, fight: int | None) -> Recap:
    """Builds the recap of one fight, or else of the whole campaign."""
    if fight is None:
        stretches = _stretches(history, reporter)
    else:
        stretches = [_fight(chapter(history, fight), reporter)]
    state = history.state_at(stretches[0].first)
    parts: list[RecapPart] = []
    totals: dict[Hashable, Tally] = {}
    for stretch in stretches:
        draft = PartDraft(reporter.date(state))
        reporter.open(draft, state)
        for entry in history.entries[stretch.first : stretch.last]:
            state = reporter.report(draft, state, entry.events)
        part = draft.finish(stretch.title, stretch.fight, running=state.fight is not None)
        if part.fight or part.log:
            parts.append(part)
        _add_up(totals, draft.tallies)
    return Recap(
        "Campaign recap" if fight is None else "Fight recap",
        reporter.for_players,
        reporter.date(state),
        parts,
        [each for each in totals.values() if each.last.side != "foe" and len(parts) > 1],
        reporter.still_open(state),
    )


def _stretches(history: History, reporter: Reporter) -> list[_Stretch]:
    found: list[_Stretch] = []
    position = 0
    for fight in chapters(history):
        lull = _Stretch(position, fight.first, "Between fights" if found else "Opening")
        found += [lull, _fight(fight, reporter)]
        position = fight.last
    since = _Stretch(position, len(history.entries), "Since the last fight" if found else "Opening")
    return [*found, since]


def _fight(fight: Chapter, reporter: Reporter) -> _Stretch:
    """Makes the fight's stretch. Players aren't given its title, which may name a secret."""
    title = f"Fight {fight.number}" if reporter.for_players else fight.title
    return _Stretch(fight.first, fight.last, title, fight.number)


def _add_up(totals: dict[Hashable, Tally], tallies: dict[Hashable, Tally]) -> None:
    for who, tally in tallies.items():
        total = totals.setdefault(who, Tally(tally.first, tally.last, tally.stood))
        total.last = tally.last
        total.dealt += tally.dealt
        total.taken += tally.taken
        total.nonlethal += tally.nonlethal
        total.healed += tally.healed
