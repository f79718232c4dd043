"""Saying no, in words a GM can act on."""

from collections.abc import Iterable


class Refusal(Exception):
    """Input that can't be acted on. Its text is the one-line reason that the user sees."""


class TooLong(Refusal):
    """A command has more dice and outcomes than it was allowed."""


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """Returns a suggestion to append to a reason, or nothing if no known word is close."""
    from difflib import get_close_matches  # Slow to import, and only slips need it.

    typed = word.casefold()[:80]
    spellings = {candidate.casefold(): candidate for candidate in known}
    # A slip changes a letter or two. A looser likeness misleads, as "strike" does for "trip".
    alike = [each for each in spellings if abs(len(each) - len(typed)) <= 1 + len(typed) // 8]
    nearest = get_close_matches(typed, alike, n=1, cutoff=0.66 if len(typed) == 3 else 0.75)
    # One may also write a short word out, as "condition" for "cond", or stop short of a long one.
    nearest = nearest or [
        each
        for each in sorted(spellings)
        if min(len(each), len(typed)) >= 3 and (typed.startswith(each) or each.startswith(typed))
    ]
    return f" Did you mean {spellings[nearest[0]]}?" if nearest else ""
