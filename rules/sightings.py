"""Which creatures and effects the players know of, and the order in which they met each creature.

They number those of one name from that order.
"""

from rules.model.base import CreatureId
from rules.model.creature import Creature
from rules.model.effect import NEGATIVE_LEVEL, Effect
from rules.model.state import State

# What anyone on the field could tell. Not disabled or staggered: those give away exact hit points.
PLAINLY_VISIBLE = (
    *("asleep", "blinded", "blown away", "cowering", "dazed", "entangled", "frightened"),
    *("grappling", "invisible", "nauseated", "panicked", "paralyzed", "petrified", "pinned"),
    *("prone", "stunned", "turned", "mounted", "surrendered"),
)
# What a character notices in themselves, whoever caused it.
PLAINLY_FELT = frozenset(
    {
        *PLAINLY_VISIBLE,
        *("dead", "dying", "stable", "disabled", "staggered", "unconscious", "debilitated"),
        *("ability damaged", "ability drained", "energy drained", "diseased", "poisoned"),
        *("checked", "confused", "dazzled", "deafened", "exhausted", "fascinated", "fatigued"),
        *("gaseous", "hampered", "incorporeal", "knocked down", "rebuked", "shaken", "sickened"),
    }
)
GIVEN_AWAY = "given-away"  # a trait of invisibility, once its bearer has attacked or is revealed
HARMLESS = "harmless"  # a tag of a helpful spell that the GM applied with no caster named
HAZARD = "hazard"  # a tag of fire, water or weather, which nobody could miss
_SWAYING = frozenset({"charm", "compulsion"})


def without_number(name: str) -> str:
    """Returns 'Goblin' for 'Goblin 2'."""
    kind, _, number = name.rpartition(" ")
    return kind if kind and number.isdecimal() else name


def sighted_as(creature: Creature) -> str:
    return without_number(creature.public_name or creature.name)


def in_sight(state: State, creature: Creature) -> bool:
    if creature.hidden or creature.side != "foe":
        return not creature.hidden
    return state.fight is not None and not veils_of(creature)


def veils_of(creature: Creature) -> list[Effect]:
    """Returns the effects that make a creature invisible, if nothing has given it away."""
    veils = [each for each in creature.effects if "invisible" in each.conditions]
    if veils and any("outlined" in each.traits for each in creature.effects):
        return []
    return [each for each in veils if GIVEN_AWAY not in each.traits]


def is_told(state: State, effect: Effect) -> bool:
    """Returns whether the players may know a character's effect by name, from who caused it."""
    origin = effect.origin
    if effect.secret:
        return False
    if effect.name == NEGATIVE_LEVEL or (
        effect.link and effect.link.role not in ("feinted", "watching")
    ):
        return True  # Nobody could fail to notice these.
    if origin.by is None:  # With no ability either, it is the GM's own word.
        return not origin.ability or not {HARMLESS, HAZARD}.isdisjoint(origin.tags)
    cause = state.creatures.get(origin.by)
    if cause is None or cause.hidden or cause.side == "foe":
        return False
    is_a_help = bool(effect.modifiers or effect.temp_hp)  # Bless is a compulsion too.
    return cause.side == "party" or is_a_help or _SWAYING.isdisjoint(origin.tags)


def is_kept_secret(state: State, bearer: Creature, effect: Effect) -> bool:
    """Returns whether to remind the GM that the players see neither its name nor a condition."""
    unnoticed = PLAINLY_FELT.isdisjoint(effect.conditions) and not is_told(state, effect)
    return effect.secret or (bearer.side == "party" and unnoticed)


def sightings(state: State) -> dict[CreatureId, str]:
    """Returns what `state.sightings` should now be.

    A creature that is hidden or takes another name gives up its place, as a gap would betray it.
    One that left in plain sight holds its place while others of its name are in sight.
    """
    present = {
        who: sighted_as(each) for who, each in state.creatures.items() if in_sight(state, each)
    }
    kinds = set(present.values())
    earlier = {
        who: kind
        for who, kind in state.sightings.items()
        if present.get(who) == kind or (who not in state.creatures and kind in kinds)
    }
    return earlier | present
