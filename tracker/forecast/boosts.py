"""What a rage, a blessing, a new shape or a summoning adds, found by trying it out.

The boost is given, and then its bearer and an enemy each try their best blow on the other.
"""

from msgspec import Struct

from rules.model.base import ROUND
from rules.model.creature import Creature
from rules.model.state import State
from tracker.forecast.moves import CombatMove
from tracker.forecast.trials import TARGET, USER, after_a_middling_try


class Boosted(Struct, frozen=True):
    """A creature once the boost is on it, with any that the boost has brought."""

    bearer: Creature
    newcomers: tuple[Creature, ...]
    rounds: float  # how long it lasts


def boosted(state: State, move: CombatMove, *, on_itself: bool) -> Boosted | None:
    """Gives the boost to the user or to its friend. Returns None if nothing comes of it."""
    bearer = USER if on_itself else TARGET
    after = after_a_middling_try(state, move.aimed(USER, (bearer,)))
    if after is state:  # A summoning may take no target.
        after = after_a_middling_try(state, move.aimed(USER, ()))
    newcomers = tuple(each for who, each in after.creatures.items() if who not in state.creatures)
    if bearer not in after.creatures or (newcomers and not on_itself):
        return None
    bearers = (after.creatures[bearer], *newcomers)
    begun = [effect for each in bearers for effect in each.effects if effect.id >= state.next_id]
    if not (begun or newcomers):
        return None
    ends = (effect.ends.clock / ROUND if effect.ends else float("inf") for effect in begun)
    # What ends with its bearer's first attack is good for that one round.
    is_brief = any(not {"attacking", "used"}.isdisjoint(effect.ends_on) for effect in begun)
    return Boosted(bearers[0], newcomers, 1 if is_brief else max(ends, default=float("inf")))
