"""Numbers, durations and words from a list."""

import re
from collections.abc import Callable, Collection, Iterable
from functools import lru_cache

from rules.dice import NOTATION, parse_dice
from rules.model.metamagic import name_key
from rules.refusal import Refusal, did_you_mean
from tracker.system.text import either

_NUMBER = re.compile(r"[+-]?[0-9]{1,12}")


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text))


def is_amount(text: str) -> bool:
    return bool(NOTATION.fullmatch(text))


def starts_with_digit(text: str) -> bool:
    return text.lstrip("+-")[:1].isdigit()


def read_number(text: str, what: str, lowest: int, highest: int) -> int:
    if not is_number(text) or not lowest <= int(text) <= highest:
        raise Refusal(
            f"{what} is a whole number from {lowest:,} to {highest:,}, not '{text[:30]}'."
        )
    return int(text)


def read_command_number(text: str) -> int:
    if not is_number(text.removeprefix("#")):
        raise Refusal(f"'{text[:30]}' isn't a command's number. The log shows them.")
    return int(text.removeprefix("#"))


def read_amount(text: str) -> str:
    dice = parse_dice(text)
    if dice.highest + dice.bonus < 0 and not dice.groups:
        raise Refusal(f"An amount can't be negative. Try {-dice.bonus}.")
    return str(dice)


@lru_cache(maxsize=8192)
def words_of(text: str) -> tuple[str, ...]:
    return tuple(re.split(r"[\s_,-]+", re.sub("['’]", "", text.casefold()).strip()))


def start_words_of(typed: Iterable[str], name: str | Iterable[str]) -> bool:
    """Tells whether each typed word starts a word of its own in the name, in any order."""
    left = list(words_of(name) if isinstance(name, str) else name)
    for start in sorted(typed, key=len, reverse=True):
        if (word := next((each for each in left if each.startswith(start)), None)) is None:
            return False
        left.remove(word)
    return True


def matches(word: str, known: Iterable[str]) -> list[str]:
    """Finds the names that a word may mean: exactly, by the starts of words, or by initials."""
    return list(_matches(word, tuple(known)))


@lru_cache(maxsize=128)  # Completing a line asks the same of each line that it offers.
def _matches(word: str, known: tuple[str, ...]) -> list[str]:
    wanted = words_of(word)
    if not all(wanted):
        return []
    names = _with_initial(wanted[0][0], known)  # Every test below needs such a word.
    joined, key = "".join(wanted), name_key(word)
    tests: tuple[Callable[[str, tuple[str, ...]], bool], ...] = (
        lambda _, words: "".join(words) == joined,
        lambda name, _: name_key(name) == key,
        lambda _, words: len(words) >= len(wanted) and all(map(str.startswith, words, wanted)),
        lambda name, words: len(words) > 1 and _initials(name) == word.casefold(),
        lambda name, _: 1 < len(key) == len(name_key(name)) and start_words_of(key, name_key(name)),
    )
    for fits in tests:
        if found := [name for name, words in names.items() if fits(name, words)]:
            return found
    return []


@lru_cache(maxsize=128)
def _with_initial(letter: str, known: tuple[str, ...]) -> dict[str, tuple[str, ...]]:
    return {name: words_of(name) for name in known if letter in _initials(name)}


@lru_cache(maxsize=8192)
def _initials(name: str) -> str:
    return "".join(word[:1] for word in words_of(name))


def pick(word: str, known: Collection[str], what: str) -> str:
    """Returns the one name that the word means, and refuses if none or several fit."""
    found = matches(word, known)
    if len(found) > 1:
        raise Refusal(f"'{word}' could be {either(found)}.")
    if not found:
        advice = did_you_mean(word, known) or (f" Try {either(list(known))}." if known else "")
        raise Refusal(f"There is no {what} called '{word[:40]}'.{advice}")
    return found[0]
