"""One part of a recap, as it is being gathered."""

from collections.abc import Hashable, Iterable

from rules.model.base import SIDES
from tracker.export.model import (
    Annotation,
    Highlight,
    HighlightKind,
    LogSection,
    Portrait,
    RecapPart,
    Sample,
    Tally,
    When,
)
from tracker.export.wording import moment
from tracker.views.lines import Line, round_name


class PartDraft:
    """A part being gathered. It sees no state or events, only what its reporter tells it."""

    def __init__(self, date: str) -> None:
        self.when = When(date)
        self.tallies: dict[Hashable, Tally] = {}
        self._date = date
        self._beats: dict[int, int] = {}
        self._highlights: list[Highlight] = []
        self._notes: list[Annotation] = []
        self._log: list[LogSection] = []

    def move_to(self, date: str, round_number: int | None) -> None:
        """Moves on in time. With no round, the last one goes on, to hold the aftermath of `end`."""
        if round_number is not None:
            self._beats.setdefault(round_number, 0)
        when = When(date, self.when.round if round_number is None else round_number)
        if when != self.when:
            self.when = when

    def see(self, who: Hashable, portrait: Portrait) -> Tally:
        tally = self.tallies.get(who)
        if tally is None:
            tally = self.tallies[who] = Tally(portrait, portrait, stood=False)
        if portrait.hit_points and portrait.hit_points != tally.last.hit_points:
            if self.when.round is not None:
                self._beats[self.when.round] += 1
            tally.samples.append(Sample(self.when, self._beat, portrait.hit_points))
        tally.last = portrait
        tally.stood |= not portrait.down
        return tally

    @property
    def _beat(self) -> int:
        return 0 if self.when.round is None else self._beats[self.when.round]

    def highlight(self, kind: HighlightKind, tally: Tally, text: str) -> None:
        self._highlights.append(Highlight(self.when, self._beat, kind, tally, text))

    def note(self, text: str, *, public: bool) -> None:
        self._notes.append(Annotation(self.when, text, public))

    def tell(self, lines: Iterable[Line], when: When) -> None:
        """Adds lines to the log, but for a round's heading, which the writers make."""
        heading = None if when.round is None else Line(round_name(when.round), "heading")
        told = [line for line in lines if line != heading]
        if not told:
            return
        if not self._log or moment(self._log[-1].when) != moment(when):
            self._log.append(LogSection(when))
        self._log[-1].lines.extend(told)

    def finish(self, title: str, fight: int | None, *, running: bool) -> RecapPart:
        listed = [each for each in self.tallies.values() if _took_part(each, in_fight=bool(fight))]
        listed.sort(key=lambda tally: SIDES.index(tally.last.side))
        return RecapPart(
            title,
            fight,
            self._date,
            self._beats,
            running,
            listed,
            self._highlights,
            self._notes,
            self._log,
        )


def _took_part(tally: Tally, *, in_fight: bool) -> bool:
    if tally.dealt or tally.taken or tally.healed or tally.defeated:
        return True
    return in_fight and (tally.stood or tally.last.side != "foe")
