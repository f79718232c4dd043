"""Amounts that grow with a level, as in `1d8 + 1/level (max 5)`, and durations."""

import re
from math import gcd
from typing import NamedTuple

from msgspec.structs import replace

from rules.dice import Dice, parse_dice
from rules.limits import MAX_BONUS, MAX_DAYS, MAX_LEVEL
from rules.model.amounts import FOR_GOOD, Scaled, Span
from rules.model.base import DAY, HOUR, MINUTE, ROUND, SCORES
from rules.refusal import Refusal
from rules.scaling import dice_at
from rules.srd.classes import CLASSES
from tracker.sheets.phrases import read_number
from tracker.sheets.vocabulary import SCORE_WORDS

_DICE = r"(?:\d{0,12}d\d{1,12}|\d{1,12})"
_SCORE = "|".join((*SCORES, "casting"))
_OF_CLASS = rf"(non-)?({'|'.join(CLASSES)}) "
_PER = rf"(?: ?/ ?(?:\d+ ?)?(?:(?:non-)?(?:{'|'.join(CLASSES)}) )?levels?(?: above \d+)?)?"
AMOUNT = rf"{_DICE}{_PER}(?: ?[+-] ?(?:{_DICE}{_PER}|(?:{_SCORE})\b))*(?: \((?:min|max)[^()]*\))?"
# One term of an amount or a duration, with the spaces taken out.
_TERM = (
    rf"([+-]?)({_DICE}|{_SCORE})(?:x(\d{{1,4}}))?([a-z]*)"
    r"(?:/(\d{0,3})(levels?)(?:above(\d{1,3}))?)?"
)
_UNITS = {
    **dict.fromkeys(("rounds", "rds"), ROUND),
    **dict.fromkeys(("minutes", "mins"), MINUTE),
    **dict.fromkeys(("hours", "hrs"), HOUR),
    "days": DAY,
    "weeks": 7 * DAY,
}
_LETTERS = {DAY: "d", HOUR: "h", MINUTE: "m", ROUND: "r"}
_BAD_DURATION = "isn't a duration. Try 3r, 10m, 8h, 2d or 1d4r."


class _Term(NamedTuple):
    text: str  # signed dice, or a score
    unit: int | None
    per: int | None
    above: int


def unit_of(word: str) -> int | None:
    starting = (seconds for name, seconds in _UNITS.items() if name.startswith(word.lower()))
    return next(starting, None) if word else None


def _terms(text: str) -> list[_Term]:
    """Splits an amount or a duration into terms. There are none if it isn't made of terms."""
    bare = text.lower().replace(" ", "")
    found = list(re.finditer(_TERM, bare))
    if "".join(term[0] for term in found) != bare or any(t[4] and not unit_of(t[4]) for t in found):
        return []
    return [
        _Term(
            term[1].removeprefix("+") + term[2],
            (unit_of(term[4]) or 0) * int(term[3] or 1) or None,
            read_number(term[5] or "1", 1, MAX_LEVEL) if term[6] else None,
            int(term[7] or 0),
        )
        for term in found
    ]


def _without_bounds(text: str) -> tuple[str, dict[str, str]]:
    body, _, bounds = text.lower().removesuffix(")").partition("(")
    found = [re.fullmatch(r"(min|max) \+?(.+)", each.strip()) for each in bounds.split(",")]
    if bounds and not all(found):
        raise Refusal(f"'({bounds})' isn't a limit. Try (max 10d6).")
    return body.strip(), {each[1]: each[2] for each in found if each}


def _scaled(terms: list[_Term], bounds: dict[str, str]) -> Scaled:
    amount, base = Scaled(), Dice()
    for term in terms:
        if term.text in SCORE_WORDS and not amount.score and not term.per:
            amount = replace(amount, score=SCORE_WORDS[term.text])
        elif term.text in SCORE_WORDS and term.per and len(terms) == 1:
            score = SCORE_WORDS[term.text]
            amount = Scaled("0", "1", term.per, term.above, score=score, times_score=True)
        elif term.text == "casting" and not amount.score and not term.per:
            amount = replace(amount, score="casting")
        elif not term.per:
            base = base.joined(parse_dice(term.text))
        elif amount.step is None:
            amount = replace(
                amount, step=str(parse_dice(term.text)), per=term.per, above=term.above
            )
        else:
            raise Refusal("only one part of an amount can grow with the level.")
    steps = {word: _steps_in(amount, text) for word, text in bounds.items()}
    return replace(
        amount, base=str(base), fewest_steps=steps.get("min", 0), most_steps=steps.get("max")
    )


def _steps_in(amount: Scaled, bound: str) -> int:
    step, whole = parse_dice(amount.step or "0"), parse_dice(bound)
    size = step.highest + step.bonus
    steps = (whole.highest + whole.bonus) // size if size else 0
    if not 0 < steps <= MAX_BONUS or step.times(steps) != whole:
        raise Refusal(f"'{bound}' can't be reached in the steps that each level adds.")
    return steps


def read_amount(text: str) -> Scaled:
    """Reads an amount, in which `min` and `max` bound the part that grows."""
    body, bounds = _without_bounds(text.strip().removeprefix("[").removesuffix("]"))
    of_class = re.search(rf"{_OF_CLASS}(?=level)", body)
    terms = _terms(body.replace(of_class[0], "") if of_class else body)
    if not terms or any(term.unit for term in terms):
        raise Refusal(f"'{text[:40]}' isn't an amount. Try 2d6+3 or 1d6/level (max 10d6).")
    amount = _scaled(terms, bounds)
    return (
        replace(amount, of_class=of_class[2], other_classes=bool(of_class[1]))
        if of_class
        else amount
    )


def describe_amount(amount: Scaled, level: int | None = None, unit: str = "") -> str:
    """Writes an amount or, given a level, what it comes to there."""
    if level is not None and not (amount.times_score or amount.of_class):
        amount = Scaled(str(dice_at(amount, level)), score=amount.score)
    parts = [amount.base + unit] if amount.base != "0" or not amount.step else []
    if amount.score and not amount.times_score:
        parts.append(f"{amount.score} {unit}".strip())
    if not amount.step:
        return " + ".join(parts)
    whose = f"{'non-' * amount.other_classes}{amount.of_class} " if amount.of_class else ""
    per = f"{whose}level" if amount.per == 1 else f"{amount.per} {whose}levels"
    step = amount.score if amount.times_score else amount.step
    parts.append(f"{step}{unit}/{per}{f' above {amount.above}' if amount.above else ''}")
    bounds = ", ".join(
        f"{word} {parse_dice(amount.step).times(steps)}{unit}"
        for word, steps in (("min", amount.fewest_steps), ("max", amount.most_steps))
        if steps
    )
    return " + ".join(parts).replace("+ -", "- ") + (f" ({bounds})" if bounds else "")


def read_span(text: str) -> Span:
    """Reads a duration.

    `1d4r` is dice, and never a day and four rounds. A unit serves the terms before it too.
    """
    if text.strip().lower() == "good":
        return FOR_GOOD
    body, bounds = _without_bounds(text)
    terms = _terms(body)
    if text.startswith("-"):
        raise Refusal("Time only runs forward. Try 3r, 10m, 8h or 2d.")
    if not terms or not terms[-1].unit:
        raise Refusal(f"'{text[:30]}' {_BAD_DURATION}")
    units = [next(t.unit for t in terms[place:] if t.unit) for place in range(len(terms))]
    unit = gcd(*units)
    in_units = [_in_units(term, own // unit) for term, own in zip(terms, units, strict=True)]
    length = _scaled(in_units, {word: _bound(each, unit) for word, each in bounds.items()})
    dice = dice_at(length, 1)
    longest = (dice.highest + dice.bonus) * unit
    if longest > MAX_DAYS * DAY or (longest <= 0 and not (length.step or length.score)):
        raise Refusal(f"A duration runs from 1 round to {MAX_DAYS:,} days.")
    return Span.of(dice.bonus * unit) if length == Scaled(str(dice.bonus)) else Span(length, unit)


def _in_units(term: _Term, factor: int) -> _Term:
    if factor == 1:
        return term
    if not term.text.lstrip("-").isdecimal():
        raise Refusal("A duration with dice has one unit, as in 1d4+1r.")
    return term._replace(text=str(int(term.text) * factor))


def _bound(text: str, unit: int) -> str:
    return str(read_seconds(text) // unit)


def read_seconds(text: str) -> int:
    """Reads a duration that has no dice or levels in it."""
    span = read_span(text)
    if span.length != Scaled("1"):
        raise Refusal(f"'{text[:30]}' must be a fixed time here, such as 10m.")
    return span.unit


def describe_span(span: Span, level: int | None = None) -> str:
    if not span.unit:
        return "good"
    length = span.length
    if level is not None:
        length = Scaled(str(dice_at(length, level)), score=length.score)
    if length == Scaled(length.base) and length.base.isdecimal():
        length, span = Scaled("1"), Span.of(max(1, int(length.base)) * span.unit)
    seconds = next((each for each in _LETTERS if span.unit % each == 0), ROUND)
    factor, letter = span.unit // seconds, _LETTERS[seconds]
    if length == Scaled("1"):
        return f"{factor}{letter}"
    return describe_amount(length, unit=letter if factor == 1 else f"x{factor}{letter}")
