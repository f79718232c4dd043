"""Saying no, in words a GM can act on."""

from collections.abc import Iterable


class Refusal(Exception):
    """Input that can't be acted on. Its text is the one-line reason that the user sees."""


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A suggestion to append to a reason, or nothing if no known word is close."""
    from difflib import get_close_matches  # Slow to import, and only slips need it.

    spellings = {candidate.casefold(): candidate for candidate in known}
    nearest = get_close_matches(word.casefold()[:80], spellings, n=1)
    return f" Did you mean {spellings[nearest[0]]}?" if nearest else ""
