"""Whom an ability is for: `humanoid, not elf, hd <= 4`."""

import re
from typing import get_args

from rules.abilities.filters import STANDINGS
from rules.model.ability import Filter, IsOneOf, Measure, Within
from rules.model.base import SIZES
from rules.model.sheet import RULE_TRAITS
from rules.refusal import Refusal, did_you_mean
from rules.srd.conditions import CONDITIONS
from rules.srd.natures import ALIGNMENTS
from tracker.sheets.phrases import cut_all
from tracker.sheets.vocabulary import SUBTYPES, TYPES

_WORDS = frozenset((*TYPES, *SUBTYPES, *ALIGNMENTS, *STANDINGS, *CONDITIONS, *RULE_TRAITS))
_FIGURES: tuple[Measure, ...] = get_args(Measure)
# What a bound is relative to: the ability's level, or its user's size.
_RELATIVE_TO = {"hd": "level", "size": "user"}


def read_filter(text: str) -> Filter:
    return tuple(map(_read_test, cut_all(text, ",")))


def _read_test(text: str) -> IsOneOf | Within:
    if compared := re.fullmatch(r"(\w+) ?(<=|>=|<|>|=) ?(.+)", text):
        return _read_bound(*compared.groups())
    words = cut_all(text.removeprefix("not "), " or ")
    return IsOneOf(tuple(map(_read_word, words)), negated=text.startswith("not "))


def _read_word(word: str) -> str:
    if word.startswith('"'):
        return word.strip('"').lower()
    if word not in _WORDS:
        advice = did_you_mean(word, _WORDS) or " Put an effect's name or a rare subtype in quotes."
        raise Refusal(f"'{word[:40]}' isn't a type, subtype, alignment or condition.{advice}")
    return word


def _read_bound(name: str, sign: str, bound: str) -> Within:
    figure = next((each for each in _FIGURES if each == name), None)
    relative = re.fullmatch(rf"{_RELATIVE_TO.get(name)}(?: ?([+-]) ?(\d{{1,3}}))?", bound)
    if figure == "size" and bound in SIZES:
        number = SIZES.index(bound)
    elif figure and relative:
        number = int(f"{relative[1] or ''}{relative[2] or 0}")
    elif figure and figure != "size" and re.fullmatch(r"-?\d{1,6}", bound):
        number = int(bound)
    else:
        raise Refusal(f"'{name} {sign} {bound}' can't be tested. Try hd <= 4 or size < user.")
    least = {">": number + 1, ">=": number, "=": number}.get(sign)
    most = {"<": number - 1, "<=": number, "=": number}.get(sign)
    return Within(figure, least, most, relative=bool(relative))


def describe_filter(only: Filter) -> str:
    return ", ".join(map(_describe_test, only))


def _describe_test(test: IsOneOf | Within) -> str:
    if isinstance(test, IsOneOf):
        words = " or ".join(word if word in _WORDS else f'"{word}"' for word in test.words)
        return f"not {words}" if test.negated else words
    bounds = (
        [("=", test.least)] if test.least == test.most else [(">=", test.least), ("<=", test.most)]
    )
    return ", ".join(
        f"{test.figure} {sign} {_describe_bound(test, bound)}"
        for sign, bound in bounds
        if bound is not None
    )


def _describe_bound(test: Within, bound: int) -> str:
    if test.relative:
        return f"{_RELATIVE_TO[test.figure]}{f'{bound:+}' if bound else ''}"
    return SIZES[max(0, min(bound, len(SIZES) - 1))] if test.figure == "size" else str(bound)
