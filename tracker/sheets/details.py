"""The short notations that need no file of their own."""

import re
from collections.abc import Mapping
from typing import TypeVar

from rules.limits import MAX_BONUS
from rules.model.base import DAY, HOUR, MINUTE, ROUND
from rules.model.sheet import Delay
from rules.refusal import Refusal, did_you_mean
from tracker.sheets.phrases import DICE, read_dice, read_number, split_list
from tracker.sheets.vocabulary import SIZES, hyphenated, unique

Choice = TypeVar("Choice")

_UNITS = {"r": ROUND, "m": MINUTE, "h": HOUR, "d": DAY}
_FRACTIONS = {"½": "1/2", "⅓": "1/3", "¼": "1/4", "⅙": "1/6", "⅛": "1/8", "⅒": "1/10"}
_DECIMALS = {"0.5": "1/2", "0.33": "1/3", "0.25": "1/4", "0.125": "1/8", "0.1": "1/10"}


def read_choice(text: str, choices: Mapping[str, Choice]) -> Choice:
    if text.lower() not in choices:
        listed = ", ".join(unique(map(str, choices.values())))
        raise Refusal(f"it must be one of {listed}.{did_you_mean(text, choices)}")
    return choices[text.lower()]


def read_size(text: str) -> str:
    return read_choice(text, {size: size for size in SIZES})


def read_speed(text: str) -> int:
    return read_number(re.sub(r" ?(?:ft\.?|feet|')$", "", text.lower()), 0, MAX_BONUS)


def read_cr(text: str) -> str:
    rating = (_FRACTIONS | _DECIMALS).get(text, text)
    if not re.fullmatch(r"[0-9]{1,3}|1/[1-9][0-9]?", rating):
        raise Refusal("that is not a whole number or a fraction.")
    return rating


def read_delay(text: str) -> Delay:
    found = re.fullmatch(rf"({DICE}) ?(r|m|h|d|rounds?|minutes?|hours?|days?)", text.lower())
    if not found:
        raise Refusal("give a number or dice, then r, m, h or d.")
    return Delay(read_dice(found[1]), _UNITS[found[2][0]])


def describe_delay(delay: Delay) -> str:
    return delay.amount + next(unit for unit, seconds in _UNITS.items() if seconds == delay.unit)


def read_subtypes(text: str) -> tuple[str, ...]:
    return unique(map(hyphenated, split_list(text)))


def read_names(text: str) -> tuple[str, ...]:
    return tuple(split_list(text))


def read_lines(text: str) -> tuple[str, ...]:
    return tuple(line for line in text.split("\n") if line)
