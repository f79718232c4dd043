"""Poison and disease, as trees of outcomes."""

from rules.model.ability import Ability, BeginEffect, Branch, IsOneOf, Outcomes, SavingThrow
from rules.model.amounts import Span
from rules.model.base import DAY, MINUTE

# The saves in a row that end each kind. No save ends the last.
DISEASE_KINDS = {"disease": 2, "stubborn disease": 3, "incurable disease": 0}


def poisoning(dc: int | None, initial: Outcomes, secondary: Outcomes) -> Outcomes:
    """The second save comes a minute later, whatever the first one's result."""
    second = (SavingThrow("fort", dc, secondary),)
    dose = BeginEffect("poisoned", Span.of(MINUTE), conditions=("poisoned",), then=second)
    return SavingThrow("fort", dc, initial), dose


def poison(dc: int, initial: Outcomes, secondary: Outcomes) -> Ability:
    """It comes with the attacks that name it, and with no others."""
    return Ability("poison", poisoning(dc, initial, secondary), tags=("poison",))


def infection(
    name: str, dc: int | None, incubation: Span, harm: Outcomes, *, passes: int = 2
) -> Outcomes:
    """It is secret until it strikes. The first harm allows no save, but each later one does."""
    daily = SavingThrow("fort", dc, harm, passes_to_end=passes)
    sick = BeginEffect(name, conditions=("diseased",), repeats=(daily,), every=DAY)
    incubating = BeginEffect(
        name, incubation, conditions=("diseased",), secret=True, then=(*harm, sick)
    )
    healthy = IsOneOf((name.lower(),), negated=True)
    return (Branch((healthy,), (SavingThrow("fort", dc, (incubating,)),)),)
