"""Who holds whom."""

from collections.abc import Iterator

from rules.model.creature import Creature
from rules.model.state import State
from rules.srd.links import HELD, links_of
from tracker.views.lines import name_of


def holds_of(state: State, creature: Creature) -> Iterator[str]:
    """Those who have hold of it, and then those whom it holds."""
    for effect, link in links_of(creature, *HELD, "pinned"):
        holder = effect.origin.ability if link.other is None else name_of(state, link.other)
        yield f"{link.role} by {holder}"
    for other in state.creatures.values():
        for _, link in links_of(other, *HELD, "pinned"):
            if link.other == creature.id:
                yield f"has {other.name} {link.role}"
