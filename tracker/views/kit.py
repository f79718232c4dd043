"""What a creature's classes give it, and what it carries."""

from collections.abc import Iterator

from rules.abilities.items import count_of, items_of
from rules.abilities.uses import uses_left
from rules.features.favored import favored_enemies
from rules.features.granted import class_abilities
from rules.model.ability import Ability
from rules.model.creature import Creature
from rules.model.state import State
from rules.srd.natures import class_defences
from tracker.views.lines import Line


def kit_lines(state: State, creature: Creature) -> Iterator[Line]:
    sheet = creature.sheet
    headed = {
        "Features": [_with_uses(state, creature, each) for each in class_abilities(creature)],
        "Always on": class_defences(sheet),
        "Favored enemies": [f"{kind} +{bonus}" for kind, bonus in favored_enemies(sheet).items()],
        "Carries": [f"{name} x{count_of(item)}" for name, item in items_of(sheet).items()],
    }
    return (Line(f"{title}: {', '.join(names)}") for title, names in headed.items() if names)


def _with_uses(state: State, creature: Creature, ability: Ability) -> str:
    dc = "" if ability.dc is None else f" (DC {ability.dc})"
    if not ability.limit or ability.limit.shared_with:
        return ability.name + dc
    return f"{ability.name} {uses_left(state, creature, ability)}/{ability.limit.uses}{dc}"
