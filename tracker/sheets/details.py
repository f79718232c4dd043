"""The short notations that need no file of their own."""

import re
from collections.abc import Iterable, Mapping
from typing import TypeVar, get_args

from rules.limits import MAX_BONUS, MAX_LEVEL
from rules.model.base import SCORES, SIZES, Score
from rules.model.sheet import Alignment
from rules.refusal import Refusal, did_you_mean
from tracker.sheets.phrases import is_nothing, read_counts, read_number, split_list
from tracker.sheets.vocabulary import hyphenated, unique, unquoted

Choice = TypeVar("Choice")

_FRACTIONS = {"½": "1/2", "⅓": "1/3", "¼": "1/4", "⅙": "1/6", "⅛": "1/8", "⅒": "1/10"}
_DECIMALS = {  # cut short or rounded, to two or three places
    f"0.{int(scale / part + rounding)}".rstrip("0"): f"1/{part}"
    for part in (2, 3, 4, 6, 8, 10)
    for scale in (100, 1000)
    for rounding in (0, 0.5)
}


def read_choice(text: str, choices: Mapping[str, Choice]) -> Choice:
    if text.lower() not in choices:
        listed = ", ".join(unique(map(str, choices.values())))
        raise Refusal(f"it must be one of {listed}.{did_you_mean(text, choices)}")
    return choices[text.lower()]


def read_one_of(text: str, words: Iterable[str]) -> str:
    return read_choice(text, {word: word for word in words})


def read_size(text: str) -> str:
    return read_one_of(text, SIZES)


def read_race(text: str) -> str:
    name = text.lower()
    return hyphenated(name) if name.startswith("half ") else name


def read_advancement(text: str) -> dict[str, int]:
    return {read_size(size): dice for size, dice in read_counts(text, highest=MAX_LEVEL).items()}


def read_scores(text: str) -> dict[Score, int | None]:
    words = re.split(r" ?[/,] ?| ", text)
    if len(words) != len(SCORES):
        raise Refusal("give six scores: Str, Dex, Con, Int, Wis and Cha.")
    points = (None if is_nothing(word) else read_number(word, 0, MAX_BONUS) for word in words)
    return dict(zip(SCORES, points, strict=True))


def read_inherent(text: str) -> dict[str, int]:
    return {read_one_of(score, SCORES): n for score, n in read_counts(text, MAX_BONUS).items()}


def read_speed(text: str) -> int:
    return read_number(re.sub(r" ?(?:ft\.?|feet|')$", "", text.lower()), 0, MAX_BONUS)


def read_cr(text: str) -> str:
    decimal = re.sub(r"^0?[.,]", "0.", text)[:5].rstrip("0")
    rating = _FRACTIONS.get(text) or _DECIMALS.get(decimal, text)
    if not re.fullmatch(r"[0-9]{1,3}|1/[1-9][0-9]?", rating):
        raise Refusal("that is not a whole number or a fraction.")
    return rating


def read_alignment(text: str) -> Alignment:
    """Reads `CE`, or `chaotic evil`."""
    words = text.lower().replace("true ", "").replace("-", " ").split()
    spelt_out = set(words) <= {"lawful", "neutral", "chaotic", "good", "evil"}
    letters = "".join(word[0] for word in words) if spelt_out else text
    choices: dict[str, Alignment] = {each.lower(): each for each in get_args(Alignment)}
    return read_choice(letters, choices | {"nn": "N", "tn": "N"})


def read_totals(text: str) -> dict[str, int]:
    """Reads `spot:7, move silently -1` into totals by name."""
    totals = {}
    for item in split_list(text.lower()):
        if not (named := re.fullmatch(r"(.*[^\d :+-])[ :]*([ :+-]\d+)", item)):
            raise Refusal(f"'{item}' needs a name and a number.")
        totals[named[1].replace("-", " ")] = read_number(
            named[2].strip(" :"), -MAX_BONUS, MAX_BONUS
        )
    return totals


def read_subtypes(text: str) -> tuple[str, ...]:
    return unique(map(hyphenated, split_list(text)))


def read_names(text: str) -> tuple[str, ...]:
    return tuple(split_list(text))


def read_feats(text: str) -> tuple[str, ...]:
    return tuple(map(unquoted, split_list(text)))


def read_lines(text: str) -> tuple[str, ...]:
    return tuple(line for line in text.split("\n") if line)
