"""What the players' recap tells. It all comes through the players' view or the public log."""

from collections.abc import Iterator, Sequence

from rules.evolve import fold
from rules.model.creature import Creature, CreatureId
from rules.model.events import Event, Noted
from rules.model.state import State
from tracker.export.draft import PartDraft
from tracker.export.model import Consequence, HighlightKind, HitPoints, Portrait, When, status_among
from tracker.players.public_log import public_lines
from tracker.players.sight import Sight
from tracker.players.view import Member, SeenCreature, as_seen, seeming_clock
from tracker.store.history import History
from tracker.views.lines import Line, counted, date, listed, round_name, sentence


class PlayersReporter:
    for_players = True

    def __init__(self, history: History) -> None:
        self._sight = Sight(history.entries)
        self._seen: dict[CreatureId, SeenCreature] = {}
        self._looked_at: dict[CreatureId, tuple[Creature, SeenCreature]] = {}  # to save time

    def _in_view(self, state: State) -> dict[CreatureId, SeenCreature]:
        """Returns those whom players see, by id, as "Wight" turns "Wight 1" when another comes."""
        in_view = {}
        for who, name in self._sight.seen(state).items():
            creature, known = state.creatures[who], self._looked_at.get(who)
            if known is None or known[0] is not creature or known[1].name != name:
                known = self._looked_at[who] = creature, as_seen(state, who, name)
            in_view[who] = known[1]
        return in_view

    def _when(self, state: State) -> When:
        turn = self._sight.turn(state)
        return When(date(state, seeming_clock(state, turn)), turn.round if turn else None)

    def date(self, state: State) -> str:
        return self._when(state).date

    def still_open(self, state: State) -> list[Consequence]:
        return [
            Consequence(member.name, member.side, f"{sentence(text)}.")
            for member in self._in_view(state).values()
            if isinstance(member, Member)
            for text in _open_for(member)
        ]

    def open(self, draft: PartDraft, state: State) -> None:
        self._looked_at.clear()
        self._seen = self._in_view(state)
        for who, seen in self._seen.items():
            if "dead" not in seen.conditions:
                draft.see(who, _portrait(seen))

    def report(self, draft: PartDraft, state: State, events: Sequence[Event]) -> State:
        lines, after = public_lines(state, events, self._sight), fold(state, events)
        if all(line.tone == "turn" for line in lines):  # Nothing they can see has changed.
            draft.tell(lines, draft.when)
            return after
        notes = [event for event in events if isinstance(event, Noted)]
        if notes:
            for line in public_lines(state, notes, self._sight):
                draft.note(line.text, public=True)
        began, now = draft.when, self._when(after)
        draft.move_to(now.date, now.round)
        turnover = _turnover(lines, began, draft.when)
        draft.tell(lines[:turnover], began)
        draft.tell(lines[turnover:], draft.when)
        in_view = self._in_view(after)
        for who, seen in in_view.items():
            if seen != self._seen.get(who):
                _compare(draft, who, self._seen.get(who, seen), seen)
        self._seen = in_view
        return after


def _turnover(lines: list[Line], began: When, ended: When) -> int:
    """Counts how many of one command's lines belong to the time at which it began."""
    if ended.round is None or ended.round == began.round:
        return len(lines)
    heading = Line(round_name(ended.round), "heading")
    return lines.index(heading) if heading in lines and began.round is not None else 0


def _portrait(seen: SeenCreature) -> Portrait:
    down = seen.health == "down"
    if not isinstance(seen, Member):
        return Portrait(seen.name, seen.side, None, seen.health, down)
    hit_points = HitPoints(seen.hp, seen.max_hp, seen.nonlethal)
    return Portrait(seen.name, seen.side, hit_points, status_among(seen.conditions), down)


def _compare(draft: PartDraft, who: CreatureId, old: SeenCreature, new: SeenCreature) -> None:
    tally = draft.see(who, _portrait(new))
    if isinstance(old, Member) and isinstance(new, Member):
        tally.taken += max(0, old.hp - new.hp) + max(0, new.nonlethal - old.nonlethal)
        tally.healed += max(0, new.hp - old.hp)
        for kind, phrase in _turning_points(old, new):
            draft.highlight(kind, tally, f"{new.name} {phrase}.")


def _turning_points(old: Member, new: Member) -> Iterator[tuple[HighlightKind, str]]:
    if (drained := new.negative_levels - old.negative_levels) > 0:
        yield "drain", f"takes {counted(drained, 'negative level')}"
    if (lost := old.level - new.level) > 0:
        yield "lost level", f"loses {counted(lost, 'level')}: now level {new.level}"
    if "dead" in new.conditions:
        if "dead" not in old.conditions:
            yield "death", "is dead"
    elif "dead" in old.conditions:
        yield "revival", "lives again"
    elif new.hp < 0 <= old.hp:
        yield "fall", f"falls to {new.hp} hp"
    elif new.health == "down" and old.health != "down" and new.hp >= 0:
        yield "knock-out", "is knocked out"


def _open_for(member: Member) -> Iterator[str]:
    if conditions := [each for each in member.conditions if each != "energy drained"]:
        yield listed(conditions)
    if member.negative_levels:
        yield counted(member.negative_levels, "negative level")
    if member.nonlethal:
        yield f"{member.nonlethal} nonlethal damage"
