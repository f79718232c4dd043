"""Poison and disease, as trees of outcomes."""

from typing import NamedTuple

from rules.model.ability import Ability, BeginEffect, Branch, Outcome, Outcomes, SavingThrow
from rules.model.amounts import Span
from rules.model.base import DAY, MINUTE
from rules.model.predicates import IsOneOf

# The saves in a row that end each kind. No save ends the last.
DISEASE_KINDS = {"disease": 2, "stubborn disease": 3, "incurable disease": 0}


class Poison(NamedTuple):
    dc: int | None
    initial: Outcomes
    secondary: Outcomes


class Disease(NamedTuple):
    kind: str  # one of DISEASE_KINDS
    dc: int | None
    incubation: Span
    harm: Outcomes


def poisoning(dc: int | None, initial: Outcomes, secondary: Outcomes) -> Outcomes:
    """Builds a poison's two saves. The second comes a minute later, whatever the first's result."""
    second = (SavingThrow("fort", dc, secondary),)
    dose = BeginEffect("poisoned", Span.of(MINUTE), conditions=("poisoned",), then=second)
    return SavingThrow("fort", dc, initial), dose


def poison(dc: int, initial: Outcomes, secondary: Outcomes) -> Ability:
    """Builds a poison, which comes with the attacks that name it and with no others."""
    return Ability("poison", poisoning(dc, initial, secondary), tags=("poison",))


def infection(
    name: str, dc: int | None, incubation: Span, harm: Outcomes, *, passes: int = 2
) -> Outcomes:
    """Builds a disease, which is secret until it strikes.

    The first harm allows no save, but each later one does.
    """
    daily = SavingThrow("fort", dc, harm, passes_to_end=passes)
    sick = BeginEffect(name, conditions=("diseased",), repeats=(daily,), every=DAY)
    incubating = BeginEffect(
        name, incubation, conditions=("diseased",), secret=True, then=(*harm, sick)
    )
    healthy = IsOneOf((name.lower(),), negated=True)
    return (Branch((healthy,), (SavingThrow("fort", dc, (incubating,)),)),)


def as_poison(outcomes: Outcomes) -> Poison | None:
    """Returns the figures that `poisoning` made the first two outcomes from, if it did."""
    match outcomes[:2]:
        case (SavingThrow() as first, BeginEffect(then=(SavingThrow() as second,))):
            figures = Poison(first.dc, first.on_fail, second.on_fail)
            return figures if outcomes[:2] == poisoning(*figures) else None
    return None


def as_disease(outcome: Outcome) -> Disease | None:
    """Returns the figures that `infection` made the outcome from, if it did."""
    match outcome:
        case Branch(then=(SavingThrow(dc=dc, on_fail=(BeginEffect() as sick,)),)) if (
            sick.name and sick.lasts
        ):
            harm = sick.then[:-1]
            for kind, passes in DISEASE_KINDS.items():
                if (outcome,) == infection(sick.name, dc, sick.lasts, harm, passes=passes):
                    return Disease(kind, dc, sick.lasts, harm)
    return None
