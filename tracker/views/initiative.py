"""The order, a row a creature."""

from collections.abc import Iterable

from msgspec import Struct

from rules.model.creature import Creature, CreatureId
from rules.model.state import State
from rules.stats import Stats
from tracker.views.effects import badges
from tracker.views.lines import banner, hit_points
from tracker.views.party import threats_to
from tracker.views.public_names import public_names


class CreatureSummary(Struct, frozen=True):
    who: CreatureId
    name: str
    side: str
    current: bool
    initiative: int | None
    hp: int
    max_hp: int
    temp_hp: int
    ac: int
    dead: bool
    badges: tuple[str, ...]


def line_up(state: State) -> list[Creature]:
    """In order, and after them those who have no initiative yet."""
    return [*state.order, *(each for each in state.creatures.values() if not each.seat)]


def summaries(state: State, creatures: Iterable[Creature]) -> list[CreatureSummary]:
    known_as = public_names(state)
    return [_summary(state, each, known_as.get(each.id, each.name)) for each in creatures]


def _summary(state: State, creature: Creature, known_as: str) -> CreatureSummary:
    stats = Stats(creature)
    shown = badges(state, stats)
    if creature.nonlethal and creature.side != "party":
        shown.append(f"nonlethal {creature.nonlethal}")
    if creature.hidden:
        shown.append("hidden")
    elif known_as != creature.name:
        shown.append(f"seen as {known_as}")
    return CreatureSummary(
        creature.id,
        creature.name,
        creature.side,
        bool(state.fight and state.fight.turn == creature.id),
        creature.seat.initiative if creature.seat else None,
        creature.hp,
        stats.max_hp,
        creature.temp_hp,
        stats.armor_class().value,
        creature.death is not None,
        tuple(shown),
    )


def overview(state: State) -> list[str]:
    """The whole state as plain text."""
    lines = [banner(state)]
    width = max((len(each.name) for each in state.creatures.values()), default=0)
    for row in summaries(state, line_up(state)):
        creature = state.creatures[row.who]
        initiative = "" if row.initiative is None else row.initiative
        hp = hit_points(creature, row.max_hp)
        figures = f"{row.name:<{width}}  {hp:>9}  AC {row.ac:<2}  {', '.join(row.badges)}"
        lines.append(f"{'>' if row.current else ' '} {initiative:>3} {figures}".rstrip())
        lines += [
            f"{'':8}{threat.text}"
            for threat in threats_to(state, Stats(creature))
            if creature.side != "foe"
        ]
    return lines
