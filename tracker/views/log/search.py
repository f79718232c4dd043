"""Searching the log as it is worded."""

from rules.evolve import fold
from rules.refusal import Refusal
from tracker.store.history import History
from tracker.views.log import narrate


def find(history: History, text: str, after: int) -> int:
    """Returns the number of the next command whose text or lines hold `text`. It wraps round."""
    if not text:
        raise Refusal("Search for what? Try /dying.")
    wanted = text.casefold()
    for first, last in ((after, len(history.entries)), (0, after)):
        state = history.state_at(first)
        for number, entry in enumerate(history.entries[first:last], first + 1):
            if wanted in entry.text.casefold() or any(
                wanted in line.text.casefold() for line in narrate(state, entry.events)
            ):
                return number
            state = fold(state, entry.events)
    raise Refusal(f"'{text[:40]}' is nowhere in the log.")
