"""Who holds whom."""

from collections import defaultdict
from collections.abc import Callable

from rules.model.creature import CreatureId
from rules.model.effect import Role
from rules.model.state import State
from rules.srd.links import links_of

Namer = Callable[[CreatureId], str]
# The gravest first, each with what it makes of the holder.
_HOLDS: dict[Role, str] = {
    "swallowed": "swallowed",
    "engulfed": "engulfs",
    "pinned": "pins",
    "held": "holds",
}


def holds_in(state: State, name: Namer | None = None) -> dict[CreatureId, list[str]]:
    """Says, for each creature in a grapple, who has hold of it and then whom it holds."""

    def named(who: CreatureId) -> str:
        if who not in state.creatures:
            return "someone"
        return name(who) if name else state.creatures[who].name

    suffered, kept = defaultdict(list), defaultdict(list)
    for each in state.creatures.values():
        if not each.effects:
            continue
        holders = set()
        for effect, link in (pair for role in _HOLDS for pair in links_of(each, role)):
            holder = effect.origin.ability if link.other is None else named(link.other)
            if holder in holders:  # One who is pinned is held too.
                continue
            holders.add(holder)
            suffered[each.id].append(f"{link.role} by {holder}")
            if link.other is not None:
                kept[link.other].append(f"{_HOLDS[link.role]} {named(each.id)}")
    return {who: suffered[who] + kept[who] for who in {*suffered, *kept}}
