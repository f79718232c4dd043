"""Several creatures, named in few words."""

from collections.abc import Iterable, Sequence

from rules.model.creature import Creature
from rules.model.state import State
from tracker.views.lines import listed

_SMALLEST_PARTY = 3  # Two are as quickly named.


def group_name(state: State, group: Sequence[Creature]) -> str:
    """Names a group, as in `the party and Toad` or `Goblin 1, 2 and 3`."""
    party = {
        each.id for each in state.creatures.values() if each.side == "party" and not each.death
    }
    names = []
    if len(party) >= _SMALLEST_PARTY and party <= {each.id for each in group}:
        names, group = ["the party"], [each for each in group if each.id not in party]
    return listed_kin(names + [each.name for each in sorted(group, key=lambda each: each.id)])


def listed_kin(names: Iterable[str]) -> str:
    """Lists names as in `Goblin 1, 2 and 3`."""
    return listed(text for run in runs_of_kin(names) for text in run)


def runs_of_kin(names: Iterable[str]) -> list[list[str]]:
    """Groups numbered names that follow one another, and keeps only the numbers after the first."""
    runs: list[list[str]] = []
    last_stem = None
    for name in names:
        stem, _, number = name.rpartition(" ")
        if number.isdecimal() and stem == last_stem:
            runs[-1].append(number)
        else:
            runs.append([name])
        last_stem = stem if number.isdecimal() else None
    return runs
