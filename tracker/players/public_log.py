"""The log as players may read it: a few kinds of event, and how their own view changed.

For a stretch of a campaign use `public_log`, which also keeps a name out of the lines from before
the GM hid or aliased it.
"""

from collections.abc import Iterable, Iterator

from rules.evolve import evolve
from rules.model import events as e
from rules.model.creature import Creature, CreatureId
from rules.model.state import State
from tracker.players.changes import change_lines
from tracker.players.sight import Sight, takes_turns
from tracker.store.history import History
from tracker.views.english import with_numeral
from tracker.views.lines import Line, date, round_name


def public_lines(
    before: State, events: Iterable[e.Event], sight: Sight | None = None
) -> list[Line]:
    """Returns one command's lines. `before` is the state before its events."""
    return _Narrator(before, sight or Sight()).narrate(events)


def public_log(history: History, first: int = 0) -> Iterator[list[Line]]:
    """Yields the lines of each command in `history.entries[first:]`. Many have none."""
    sight = Sight(history.entries[first:])
    state = history.state_at(first)
    for entry in history.entries[first:]:
        narrator = _Narrator(state, sight)
        yield narrator.narrate(entry.events)
        state = narrator.state


class _Narrator:
    def __init__(self, state: State, sight: Sight) -> None:
        self.state = state
        self._sight = sight
        self._told = state  # as it stood when changes were last put into words
        self._turn_told_in = state
        self._lines: list[Line] = []

    def narrate(self, events: Iterable[e.Event]) -> list[Line]:
        time_moved = False
        for event in events:
            self.state = evolve(self.state, event)
            self._tell(event)
            time_moved |= isinstance(event, e.ClockAdvanced | e.CalendarSet)
        self._tell_changes()
        if time_moved:
            self._lines.append(Line(f"It is now {date(self.state)}.", "quiet"))
        return self._lines

    def _tell(self, event: e.Event) -> None:
        match event:
            case e.Noted(text, public=True):
                self._lines.append(Line(text))
            case e.FightBegan():  # Its title is the GM's, and may name what is coming.
                self._lines.append(Line("A fight begins.", "heading"))
            case e.FightEnded():
                self._lines.append(Line("The fight is over.", "heading"))
            case e.TurnBegan(who):
                self._tell_turn(who)
            case e.Attacked(who, target):
                self._tell_attack(who, target)
            case e.SpellCast():
                self._tell_spell(event)

    def _tell_changes(self) -> None:
        self._lines += change_lines(self._sight, self._told, self.state)
        self._told = self.state

    def _tell_turn(self, who: CreatureId | None) -> None:
        last, turn = self._sight.turn(self._turn_told_in), self._sight.turn(self.state)
        if turn is None or not takes_turns(self.state.creatures[turn.who]):
            return
        if last and (turn.who != who or (turn.round, turn.who) == (last.round, last.who)):
            return
        self._tell_changes()
        if last is None or turn.round != last.round:
            self._lines.append(Line(round_name(turn.round), "heading"))
        name = self._name(self.state.creatures[turn.who])
        self._lines.append(Line(f"{name}'s turn.", "turn"))
        self._turn_told_in = self.state

    def _tell_attack(self, who: CreatureId, target: CreatureId) -> None:
        """Tells of it once and with no outcome, as hits and misses would bracket a foe's AC."""
        attacker, defender = self._seen(who), self._seen(target)
        if attacker and defender:
            line = Line(f"{self._name(attacker)} attacks {self._name(defender)}.")
            if line not in self._lines:
                self._lines.append(line)

    def _tell_spell(self, event: e.SpellCast) -> None:
        if caster := self._seen(event.who):
            spell = with_numeral(event.spell) if caster.side == "party" else "a spell"
            failure = ", but it fails" if caster.side == "party" and not event.works else ""
            self._lines.append(Line(f"{self._name(caster)} casts {spell}{failure}."))

    def _name(self, creature: Creature) -> str:
        return self._sight.names(self.state)[creature.id]

    def _seen(self, who: CreatureId) -> Creature | None:
        creature = self.state.creatures.get(who)
        return creature if creature and self._sight.sees(self.state, creature) else None
