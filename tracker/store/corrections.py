"""Correcting the past: a command is replaced, and later ones change where it bears on them."""

from collections import Counter
from collections.abc import Iterable
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from rules.decide import Decided, decide
from rules.dice import parse_dice
from rules.evolve import fold
from rules.model.announced import Given
from rules.model.base import CreatureId
from rules.model.commands import Add, Command, Note
from rules.model.events import Chose, Noted, Resumed, Rolled
from rules.model.state import State
from rules.questions import ChoiceNeeded, RollNeeded
from rules.refusal import Refusal
from tracker.store.consequences import Run, consequences
from tracker.store.dice_source import TableDice
from tracker.store.history import History
from tracker.store.identities import Identities, newcomers
from tracker.store.records import Entry, command_of, entry_for, with_remark

MAX_REACH = 2_000  # commands back


class Replacement(Struct, frozen=True):
    text: str
    command: Command
    dice: dict[str, tuple[Given, ...]] = {}
    lose: tuple[str, ...] = ()
    retouches: bool = False  # It is the original but for details, so the rest of that stands.


class Dropped(Struct, frozen=True):
    """A later command that no longer applies."""

    number: int
    text: str
    reason: str


class Improvised(Struct, frozen=True):
    """The dice and choices that a command needs now, and that no one had given."""

    number: int
    text: str
    state: State  # after it
    rolls: list[tuple[RollNeeded, tuple[int, ...]]]
    choices: list[tuple[ChoiceNeeded, str]]


class Redecided(Struct, frozen=True):
    """A command whose course changes for some creatures, so that today's rules decide it for them.

    The states are from after it, without the correction: as recorded, and by today's rules.
    """

    number: int
    text: str
    creatures: set[CreatureId]
    recorded: State
    today: State


class Correction(Struct):
    """`entries` take the place of the corrected command and all after it, one for one."""

    state: State
    entries: list[Entry] = []
    dropped: list[Dropped] = []
    improvised: list[Improvised] = []
    redecided: list[Redecided] = []


def locate(history: History, number: int) -> tuple[int, Entry]:
    """Finds a command that can be corrected. A negative number counts back from the last."""
    standing = len(history.entries)
    if -standing <= number < 0:
        number += standing + 1
    if not 1 <= number <= standing:
        raise Refusal(
            f"There is no command {number}. The log shows each one's number, up to {standing}."
        )
    if standing - number > MAX_REACH:
        raise Refusal(
            f"Command {number} is more than {MAX_REACH:,} commands back. Use set, or branch."
        )
    entry = history.entries[number - 1]
    if any(isinstance(event, Resumed) for event in entry.events):
        raise Refusal(f"Command {number} is where this log takes up its campaign. Use set.")
    return number, entry


def correct(
    history: History, number: int, replacement: Replacement | None, generator: Random
) -> Correction:
    """Puts another command in the place of one or, given None, strikes it."""
    number, original = locate(history, number)
    corrector = _Corrector(history, number, generator)
    if replacement:
        corrector.amend(number, original, replacement)
    elif original.struck:
        raise Refusal(f"Command {number} is struck already. Use undo, or amend {number} COMMAND.")
    else:
        corrector.strike(number, f"struck: {original.text}")
    for later_number, entry in enumerate(history.entries[number:], start=number + 1):
        try:
            corrector.follow(later_number, entry)
        except Refusal as refusal:
            corrector.correction.dropped.append(Dropped(later_number, entry.text, str(refusal)))
            corrector.strike(later_number, f"no longer applies: {entry.text}")
    return corrector.correction


class _Corrector:
    """Builds a correction, a command at a time. One that is refused adds nothing."""

    def __init__(self, history: History, number: int, generator: Random) -> None:
        self.correction = Correction(history.state_at(number - 1))
        self._history, self._generator = history, generator
        self._identities = Identities(history, number)

    def strike(self, number: int, text: str) -> None:
        """Puts a note in a command's place, so that the gap shows and later numbers stay."""
        self._add(replace(entry_for(number, text, Note(text), (Noted(text),)), struck=True))

    def amend(self, number: int, original: Entry, new: Replacement) -> None:
        if new.text == original.text:
            self._add(original)
            return
        before = self.correction.state
        if new.retouches:
            self._rework(number, before, original, new)
        else:
            entry, dice = self._decide(number, before, replace(original, remarks=()), new)
            self._add(entry)
            self._note_improvised(number, original, dice)
        entries = self.correction.entries
        entries[-1] = with_remark(entries[-1], f"Amended; it was: {original.text}")

    def follow(self, number: int, entry: Entry) -> None:
        """Adds a later command, changed as far as the correction bears on it."""
        was, now = self._history.state_at(number - 1), self.correction.state
        if entry.struck or was == replace(now, next_id=was.next_id):
            self._add(entry)
        elif command := command_of(entry):
            self._rework(number, was, entry, Replacement(entry.text, _rebound(command, was, now)))
        else:
            self._keep(entry, was, Refusal("This version can't decide it again."))

    def _rework(self, number: int, was: State, entry: Entry, new: Replacement) -> None:
        now = self.correction.state
        try:
            corrected, dice = self._decide(number, now, entry, new)
        except Refusal as refusal:
            if _renamed(str(self._uncorrected(number, was, entry)), was, now) != str(refusal):
                raise
            self._keep(replace(entry, text=new.text), was, refusal)
            return
        if corrected.events != entry.events:
            # Dice that only today's rules ask for must fall alike in both runs.
            plain = self._uncorrected(
                number, was, replace(entry, events=(*entry.events, *_invented(dice)))
            )
            if not isinstance(plain, Refusal):
                recorded, today = Run(was, entry.events), Run(was, plain.events)
                events, redecided = consequences(recorded, today, Run(now, corrected.events))
                unused = tuple(each for each in corrected.spare.recorded if each not in events)
                corrected = replace(
                    corrected, events=events, spare=replace(corrected.spare, recorded=unused)
                )
                if creatures := {each for each in redecided if isinstance(each, int)}:
                    self.correction.redecided.append(
                        Redecided(number, new.text, creatures, recorded.after, today.after)
                    )
        is_unchanged = (corrected.text, corrected.events) == (entry.text, entry.events)
        self._add(replace(entry, command=corrected.command) if is_unchanged else corrected)
        self._note_improvised(number, entry, dice)

    def _uncorrected(self, number: int, state: State, entry: Entry) -> Entry | Refusal:
        """Returns what today's rules make of a recorded command, in the state that it followed."""
        command = command_of(entry)
        assert command, "only a command that can be read is reworked"
        try:
            return self._decide(number, state, entry, Replacement(entry.text, command))[0]
        except Refusal as refusal:
            return refusal

    def _keep(self, entry: Entry, was: State, refusal: Refusal) -> None:
        """Keeps a command that today's rules refuse with or without the correction, if it fits."""
        now = self.correction.state
        events, misfits = consequences(Run(was, entry.events), Run(was, ()), Run(now, ()))
        names = {each.name.casefold() for each in now.creatures.values()}
        if misfits or any(each.name.casefold() in names for each in newcomers(events)):
            raise refusal
        self._add(replace(entry, events=events))

    def _decide(
        self, number: int, state: State, original: Entry, new: Replacement
    ) -> tuple[Entry, TableDice]:
        were = newcomers(original.events)

        def decided_with(ids: Iterable[CreatureId]) -> tuple[Decided, TableDice]:
            dice = TableDice(
                self._generator, new.dice, new.lose, recorded=original.events, spare=original.spare
            )
            effect_id = self._identities.for_effects(number, original.events)
            decided = decide(state, new.command, dice, ids, effect_id=effect_id)
            if isinstance(decided, Refusal):
                raise decided
            assert isinstance(decided, Decided), "these dice ask nothing"
            return decided, dice

        decided, dice = decided_with(each.who for each in were if each.who not in state.creatures)
        # Only now is it known whom the command adds, and so who each of them is.
        if are := newcomers(decided.events):
            ids = self._identities.for_creatures(number, are, were, state)
            if ids != [each.who for each in are]:
                decided, dice = decided_with(ids)
        spare, remarks = dice.spare(), original.remarks
        return entry_for(number, new.text, new.command, decided.events, spare, remarks), dice

    def _add(self, entry: Entry) -> None:
        self.correction.state = fold(self.correction.state, entry.events)
        self.correction.entries.append(entry)

    def _note_improvised(self, number: int, original: Entry, dice: TableDice) -> None:
        """Notes those of the program's own dice and choices that the latest entry holds."""
        entry = self.correction.entries[-1]
        fell = _rolls(entry) - _rolls(original)
        chosen = {(e.who, e.key, e.option) for e in entry.events if isinstance(e, Chose)}
        rolls = [
            (roll, faces)
            for roll, faces in dice.own_rolls
            if fell[roll.who, roll.key, roll.dice, faces]
        ]
        choices = [
            (choice, option)
            for choice, option in dice.own_choices
            if (choice.who, choice.key, option) in chosen
        ]
        if rolls or choices:
            improvised = Improvised(number, entry.text, self.correction.state, rolls, choices)
            self.correction.improvised.append(improvised)


def _rolls(entry: Entry) -> Counter[object]:
    rolls = (event for event in entry.events if isinstance(event, Rolled))
    return Counter((each.who, each.key, parse_dice(each.dice).bare(), each.faces) for each in rolls)


def _invented(dice: TableDice) -> tuple[Rolled | Chose, ...]:
    rolls = (Rolled(q.who, q.key, q.purpose, str(q.dice), faces) for q, faces in dice.own_rolls)
    return (*rolls, *(Chose(q.who, q.key, option) for q, option in dice.own_choices))


def _rebound(command: Command, was: State, now: State) -> Command:
    """Returns the command with a familiar's or a companion's master under the corrected name."""
    if not isinstance(command, Add):
        return command
    names = {
        each.name.casefold(): now.creatures[who].name
        for who, each in was.creatures.items()
        if who in now.creatures and now.creatures[who].name != each.name
    }
    recruits = []
    for recruit in command.recruits:
        masters = {bond: getattr(recruit.sheet, bond) for bond in ("familiar_of", "companion_of")}
        bonds = {bond: names.get(name.casefold(), name) for bond, name in masters.items() if name}
        recruits.append(replace(recruit, sheet=replace(recruit.sheet, **bonds)))
    return replace(command, recruits=tuple(recruits))


def _renamed(text: str, was: State, now: State) -> str:
    for who in was.creatures.keys() & now.creatures.keys():
        text = text.replace(was.creatures[who].name, now.creatures[who].name)
    return text
