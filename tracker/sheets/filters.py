"""Whom an ability is for, `humanoid, hd <= 4`, and when a thing counts, `vs giant if melee`."""

import re
from typing import get_args

from rules.abilities.filters import STANDINGS
from rules.model.base import SIZES
from rules.model.circumstances import CIRCUMSTANCES
from rules.model.keywords import TRAITS
from rules.model.predicates import CreatureFigure, Filter, IsOneOf, Predicate, RollFigure, Within
from rules.refusal import Refusal, did_you_mean
from rules.srd.conditions import CONDITIONS
from rules.srd.natures import ALIGNMENTS
from rules.srd.skills import SKILLS
from tracker.sheets.phrases import cut_all, cut_at
from tracker.sheets.vocabulary import SUBTYPES, TYPES, hyphenated, kind_of, unquoted

_WORDS = frozenset((*TYPES, *SUBTYPES, *ALIGNMENTS, *STANDINGS, *CONDITIONS, *TRAITS))
_FIGURES: tuple[CreatureFigure, ...] = get_args(CreatureFigure)
_ROLL_FIGURES: tuple[RollFigure, ...] = get_args(RollFigure)
_OF_A_ROLL = _WORDS.difference(STANDINGS).union(CIRCUMSTANCES)
# What a bound is relative to: the ability's level, or its user's size.
_RELATIVE_TO = {"hd": "level", "size": "user"}


def read_filter(text: str) -> Filter:
    return tuple(map(_read_test, cut_all(text, ",")))


def _read_test(text: str) -> IsOneOf | Within:
    if compared := re.fullmatch(r"(\w+) ?(<=|>=|<|>|=) ?(.+)", text):
        return _read_bound(*compared.groups())
    return _read_words(text, _WORDS)


def _read_words(text: str, known: frozenset[str]) -> IsOneOf:
    words = (_read_word(each, known) for each in cut_all(text.removeprefix("not "), " or "))
    return IsOneOf(tuple(words), negated=text.startswith("not "))


def split_predicate(text: str) -> tuple[str, Predicate | None]:
    """Cuts `with …`, `vs …` and `if …` off the end of a phrase, where they stand in that order."""
    text, tests = cut_at(text, r"(?:^| )if ")
    text, against = cut_at(text, r"(?:^| )vs ")
    text, using = cut_at(text, r"(?:^| )with ")
    if (using, against, tests) == (None, None, None):
        return text, None
    circumstances = tuple(map(_read_roll_test, cut_all(tests or "", ",")))
    foes = tuple(map(_as_a_foe, _alternatives(against)))
    return text, Predicate(_alternatives(using), foes, circumstances)


def _as_a_foe(word: str) -> str:
    """Spells a word after `vs`: a type or a skill with spaces, a tag or a trait with hyphens."""
    spaced = word.replace("-", " ")
    kind = next((each for each in TYPES if spaced.endswith(each)), None)
    if kind is None:
        return spaced if spaced in SKILLS else kind_of(word)
    return f"{hyphenated(spaced.removesuffix(kind))} {kind}".strip()


def _alternatives(text: str | None) -> tuple[str, ...]:
    return tuple(unquoted(each).lower() for each in cut_all(text or "", "/| or "))


def _read_roll_test(text: str) -> IsOneOf | Within:
    compared = re.fullmatch(r"(\w+) ?(<=|>=|<|>|=) ?(\d{1,6})", re.sub("^within", "range <=", text))
    if not compared:
        return _read_words(text, _OF_A_ROLL)
    if (figure := next((each for each in _ROLL_FIGURES if each == compared[1]), None)) is None:
        raise Refusal(f"'{text[:40]}' can't be tested at a roll. Try within 30, or bab >= 6.")
    return Within(figure, *_bounds(compared[2], int(compared[3])))


def _read_word(word: str, known: frozenset[str]) -> str:
    if word != unquoted(word):
        return unquoted(word).lower()
    if word not in known:
        advice = did_you_mean(word, known) or " Put an effect's name or a rare subtype in quotes."
        sorts = "type, subtype, alignment or condition" if known is _WORDS else "circumstance"
        raise Refusal(f"'{word[:40]}' isn't a {sorts}.{advice}")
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
    return Within(figure, *_bounds(sign, number), relative=bool(relative))


def _bounds(sign: str, number: int) -> tuple[int | None, int | None]:
    least = {">": number + 1, ">=": number, "=": number}.get(sign)
    return least, {"<": number - 1, "<=": number, "=": number}.get(sign)


def describe_predicate(predicate: Predicate | None) -> str:
    """Writes what `split_predicate` cuts off, with a space before it."""
    if predicate is None:
        return ""
    parts = {
        "with": " or ".join(map(_guarded, predicate.using)),
        "vs": "/".join(map(_guarded, predicate.against)),
        "if": ", ".join(_describe_test(test, _OF_A_ROLL) for test in predicate.tests),
    }
    return "".join(f" {word} {text}" for word, text in parts.items() if text)


def _guarded(word: str) -> str:
    """Puts a word in quotes if any of it could be taken for notation."""
    plain = re.fullmatch(r"[\w -]+", word) and not re.search(r"\b(?:and|or|for|if|vs|with)\b", word)
    return word if plain else f'"{word}"'


def describe_filter(only: Filter) -> str:
    return ", ".join(map(_describe_test, only))


def _describe_test(test: IsOneOf | Within, known: frozenset[str] = _WORDS) -> str:
    if isinstance(test, IsOneOf):
        words = " or ".join(word if word in known else f'"{word}"' for word in test.words)
        return f"not {words}" if test.negated else words
    if test.figure == "range" and test.least is None:
        return f"within {test.most}"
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
