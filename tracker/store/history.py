"""The commands that stand, after undo, redo and corrections, and the state after any of them."""

from collections.abc import Iterable

from rules.evolve import fold
from rules.model.state import State
from rules.refusal import Refusal
from tracker.store.records import Amendment, Entry, Record, Redo, Undo

_STRIDE = 32  # A state is kept after every so many commands, to bound the work of `state_at`.


def _after(state: State, entries: Iterable[Entry]) -> State:
    return fold(state, (event for entry in entries for event in entry.events))


class History:
    def __init__(self, start: State | None = None) -> None:
        self.entries: list[Entry] = []
        self.state = start or State()
        self._checkpoints = [self.state]
        self._done: list[Entry | Amendment] = []
        self._undone: list[Entry | Amendment] = []
        self._replaced: list[list[Entry]] = []  # what each standing amendment took the place of

    def state_at(self, count: int) -> State:
        """Returns the state after the first `count` standing commands."""
        if count == len(self.entries):
            return self.state
        return self._fold_to(count)

    def until(self, count: int) -> "History":
        """Returns the history after that many commands, with nothing to undo or redo."""
        earlier = History()
        earlier.entries, earlier.state = self.entries[:count], self.state_at(count)
        earlier._checkpoints = self._checkpoints[: count // _STRIDE + 1]
        return earlier

    def _fold_to(self, count: int) -> State:
        base = count // _STRIDE
        return _after(self._checkpoints[base], self.entries[base * _STRIDE : count])

    def to_undo(self) -> Entry | Amendment:
        if not self._done:
            raise Refusal("There is nothing to undo.")
        return self._done[-1]

    def to_redo(self) -> Entry | Amendment:
        if not self._undone:
            raise Refusal("There is nothing to redo.")
        return self._undone[-1]

    def apply(self, line: Record) -> None:
        """Applies a record. If it can't follow, this raises and changes nothing."""
        if isinstance(line, Undo):
            self._take_back(self.to_undo())
            self._undone.append(self._done.pop())
        elif isinstance(line, Redo):
            self._put(self.to_redo())
            self._undone.pop()
        else:
            self._put(line)
            self._undone.clear()

    def _put(self, change: Entry | Amendment) -> None:
        if isinstance(change, Entry):
            self._append(change)
        else:
            if not 0 <= change.keep <= len(self.entries):
                raise LookupError(f"there is no command {change.keep}")
            _after(self.state_at(change.keep), change.entries)  # It raises before anything changes.
            self._replaced.append(self.entries[change.keep :])
            self._rewrite(change.keep, list(change.entries))
        self._done.append(change)

    def _take_back(self, change: Entry | Amendment) -> None:
        if isinstance(change, Entry):
            self._rewrite(len(self.entries) - 1, [])
        else:
            self._rewrite(change.keep, self._replaced.pop())

    def _rewrite(self, keep: int, entries: list[Entry]) -> None:
        self.state = self._fold_to(keep)
        del self.entries[keep:]
        del self._checkpoints[keep // _STRIDE + 1 :]
        for entry in entries:
            self._append(entry)

    def _append(self, entry: Entry) -> None:
        self.state = fold(self.state, entry.events)
        self.entries.append(entry)
        if len(self.entries) % _STRIDE == 0:
            self._checkpoints.append(self.state)
