"""How much of each spell its entry resolves."""

from typing import Literal

from msgspec.structs import replace

from rules.abilities.tree import leaves_to_gm, walk
from rules.model import ability as a
from rules.model.keywords import ENDS_FOR_ALL
from rules.srd.conditions import CONDITIONS
from tracker.content.entries import ContentEntry

Extent = Literal["full", "outside", "part", "named"]


def extent_of(entry: ContentEntry) -> Extent:
    """Returns how far a spell is resolved. A `named` one is only saved against, timed or told."""
    if leaves_to_gm(entry.ability):
        return "part"
    if entry.facts.get("outside_fights", "").lower() in ("true", "yes"):
        return "outside"
    return "full" if any(map(_changes_numbers, walk(entry.ability.outcomes))) else "named"


def is_complete(entry: ContentEntry) -> bool:
    """Tells whether all of it that bears on a fight runs."""
    return extent_of(entry) in ("full", "outside")


def _changes_numbers(outcome: a.Outcome) -> bool:
    """Returns whether an outcome changes a figure by itself, apart from those inside it."""
    match outcome:
        case a.Remind() | a.SavingThrow() | a.Branch() | a.Choice() | a.OnUser():
            return False
        case a.Invoke():
            return not outcome.outcomes
        case a.BeginEffect():
            return _without_trappings(outcome) != a.BeginEffect()
    return True


def _without_trappings(effect: a.BeginEffect) -> a.BeginEffect:
    """Strips the effect's name, time and labels, which resolve nothing."""
    return replace(
        effect,
        name=None,
        lasts=None,
        secret=False,
        stacks=False,
        zone=False,
        traits=tuple(each for each in effect.traits if each != ENDS_FOR_ALL),  # It only ends early.
        ends_on=(),
        every=None,
        on_users_turn=False,
        repeats=(),
        then=(),
        lingers=0,
        conditions=tuple(name for name in effect.conditions if name in CONDITIONS),
    )
