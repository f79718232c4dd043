"""Labelled steps toward a number, and which bonuses stack."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.model.amounts import Modifier, ScaledModifier
from rules.model.base import Score
from rules.model.effect import Effect

_ALWAYS_STACK = ("dodge", "circumstance", "untyped")
NOT_AGAINST_TOUCH = (
    "armor",
    "shield",
    "natural",
    "armor enhancement",
    "shield enhancement",
    "natural enhancement",
    "natural increase",
)

# What a term follows from, if not an effect: the sheet, ability damage or drain, or a score.
Follows = Literal["sheet", "harm"] | Score


class Term(Struct, frozen=True):
    label: str
    amount: int
    effect: Effect | None = None
    type: str = "untyped"
    left_out: str | None = None  # why it doesn't count
    follows: Follows | None = None
    condition: str | None = None  # that brings it


class Total(Struct, frozen=True):
    """A number is the sum of its steps, so an explanation can't disagree with it."""

    steps: tuple[Term, ...]

    @property
    def value(self) -> int:
        total = 0
        for step in self.steps:  # Every roll asks, and this is twice as fast as sum().
            if not step.left_out:
                total += step.amount
        return total

    def plus(self, label: str, amount: int, follows: Follows | None = None) -> "Total":
        return Total((*self.steps, Term(label, amount, follows=follows))) if amount else self

    def plus_term(self, term: Term) -> "Total":
        return Total((*self.steps, term)) if term.amount else self

    def at_least(self, floor: int, label: str) -> "Total":
        return self.plus(label, max(0, floor - self.value))

    def joined(self, steps: Iterable[Term]) -> "Total":
        return Total((*self.steps, *steps)) if steps else self


def total_of(label: str, amount: int) -> Total:
    return Total((Term(label, amount, follows="sheet"),))


class Sourced(Struct, frozen=True):
    """A modifier, and the effect, feature or condition that it comes from."""

    modifier: Modifier
    label: str
    effect: Effect | None = None
    condition: str | None = None
    scaled: ScaledModifier | None = None  # what a feature's modifier was worked out from
    level: int = 0  # that it went by

    def term(self, amount: int) -> Term:
        return Term(self.label, amount, self.effect, self.modifier.type, condition=self.condition)


def stacked(candidates: Iterable[Sourced], worn: dict[str, int] | None = None) -> list[Term]:
    """Returns a term for each modifier, with those that don't stack left out.

    Only the best of one type counts, and an effect doesn't stack with itself. `worn` holds typed
    bonuses that the sheet's total has already counted.
    """
    winners: dict[object, str] = {}
    steps = []
    for each in sorted(candidates, key=lambda each: -abs(each.modifier.amount)):
        amount, kind = each.modifier.amount, each.modifier.type
        step, contest = each.term(amount), _contest(each)
        if each.effect and each.effect.stacks:
            steps.append(step)
        elif contest in winners:
            steps.append(replace(step, left_out=f"doesn't stack with {winners[contest]}"))
        else:
            winners[contest] = each.label
            steps.append(step)
            if worn and kind not in _ALWAYS_STACK and amount > 0 and worn.get(kind):
                overlap = min(amount, worn[kind])
                steps.append(Term(f"{kind} bonus already on the sheet", -overlap, type=kind))
    return steps


def _contest(each: Sourced) -> object:
    """Returns a key. Of the modifiers that share one, only the best counts."""
    modifier = each.modifier
    if modifier.type in _ALWAYS_STACK:
        return each.label, modifier.stat, modifier.when, modifier.type, modifier.amount > 0
    return modifier.type, modifier.amount > 0
