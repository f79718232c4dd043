"""The players' own names and numbers for the creatures that they see."""

from collections import Counter
from collections.abc import Mapping

from rules.model.creature import CreatureId
from rules.model.state import State
from rules.sightings import sightings, without_number


def public_names(
    state: State, labels: Mapping[CreatureId, str | None] | None = None
) -> dict[CreatureId, str]:
    """Names each creature in sight as players do: the party, then the others as met.

    Those of one name are numbered from 1, and one that is alone has no number. `labels` gives
    some creatures another name to be known by, or None to count them as hidden.
    """
    members: dict[CreatureId, str] = {}
    others: dict[CreatureId, str] = {}
    for who, kind in sightings(state).items():
        creature = state.creatures.get(who)
        label = (creature.public_name or creature.name) if creature else kind
        known_as = labels.get(who, label) if labels else label
        if known_as is None:
            continue
        if creature and creature.side == "party":
            members[who] = known_as
        else:
            others[who] = without_number(known_as) if creature else kind
    kinds = {who: members[who] for who in state.creatures if who in members} | others
    totals = Counter(kinds.values())
    last_number = Counter[str]()
    taken = set(members.values())
    names = {}
    for who, kind in kinds.items():
        last_number[kind] += 1
        # A character keeps the plain name, whoever else claims it.
        if last_number[kind] == 1 and (who in members or totals[kind] == 1):
            names[who] = kind
            continue
        while f"{kind} {last_number[kind]}" in taken:
            last_number[kind] += 1
        names[who] = f"{kind} {last_number[kind]}"
    return {who: name for who, name in names.items() if who in state.creatures}
