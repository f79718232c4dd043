"""The order, a row a creature."""

from msgspec import Struct

from rules.model.creature import Creature, CreatureId
from rules.model.state import State
from rules.stats import Stats
from tracker.views.effects import badges
from tracker.views.lines import banner, hit_points
from tracker.views.party import threats_to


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


def summary_of(state: State, creature: Creature) -> CreatureSummary:
    stats = Stats(creature)
    shown = badges(state, stats)
    shown += [f"nonlethal {creature.nonlethal}"] * bool(
        creature.nonlethal and creature.side != "party"
    )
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
        (*shown, "hidden") if creature.hidden else tuple(shown),
    )


def overview(state: State) -> list[str]:
    """The whole state as plain text."""
    lines = [banner(state)]
    width = max((len(each.name) for each in state.creatures.values()), default=0)
    for creature in line_up(state):
        row = summary_of(state, creature)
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
