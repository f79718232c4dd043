"""The order, a row a creature."""

from collections.abc import Iterable

from msgspec import Struct

from rules.model.creature import Creature, CreatureId
from rules.model.state import State
from rules.srd.order import still_to_act, stops_play
from rules.stats import Stats
from tracker.views.creatures.armor import melee_ac, other_acs
from tracker.views.creatures.badges import Badge, Gravity, badges
from tracker.views.creatures.holds import Namer, holds_in
from tracker.views.creatures.party import threats_to
from tracker.views.lines import banner, hit_points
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
    ac: int  # against melee
    other_acs: tuple[str, ...]
    dead: bool
    badges: tuple[Badge, ...]
    is_trap: bool = False


def line_up(state: State) -> list[Creature]:
    """Returns everyone in order, and after them those who have no initiative yet."""
    return [*state.order, *(each for each in state.creatures.values() if not each.seat)]


def next_up(state: State) -> Creature | None:
    """Returns the creature whose turn comes next, if nothing changes meanwhile."""
    if not state.fight:
        return None
    coming = (each for each in (*still_to_act(state), *state.order) if each is not state.current)
    return next(filter(stops_play, coming), None)


def summaries(
    state: State, creatures: Iterable[Creature], name: Namer | None = None
) -> list[CreatureSummary]:
    """Returns a row for each. `name` says what to call those with whom they grapple."""
    known_as, holds = public_names(state), holds_in(state, name)
    return [
        _summary(state, each, known_as.get(each.id, each.name), holds.get(each.id, []))
        for each in creatures
    ]


def _summary(state: State, creature: Creature, known_as: str, holds: list[str]) -> CreatureSummary:
    stats = Stats(creature)
    shown = badges(state, stats, holds)
    if creature.nonlethal and creature.side != "party":
        shown.append(Badge("nonlethal", left=str(creature.nonlethal)))
    if trap := creature.sheet.trap:
        dcs = {"Search": trap.search, "Disable": trap.disable}
        shown = [Badge(skill, Gravity.FAINT, str(dc)) for skill, dc in dcs.items() if dc]
    elif creature.hidden:
        shown.append(Badge("hidden"))
    elif known_as != creature.name:
        shown.append(Badge(f"seen as {known_as}"))
    shown.sort(key=lambda each: each.gravity)
    return CreatureSummary(
        creature.id,
        creature.name,
        creature.side,
        bool(state.fight and state.fight.turn == creature.id),
        creature.seat.initiative if creature.seat else None,
        creature.hp,
        stats.max_hp,
        creature.temp_hp,
        melee_ac(stats),
        tuple(other_acs(state, stats)),
        creature.death is not None,
        tuple(shown),
        creature.sheet.trap is not None,
    )


def overview(state: State) -> list[str]:
    """Returns the whole state as plain text."""
    lines = [banner(state)]
    width = max((len(each.name) for each in state.creatures.values()), default=0)
    for row in summaries(state, line_up(state)):
        creature = state.creatures[row.who]
        initiative = "" if row.initiative is None else row.initiative
        hp = hit_points(creature, row.max_hp)
        notes = ", ".join((*map(str, row.badges), *(f"AC {each}" for each in row.other_acs)))
        figures = f"{row.name:<{width}}  {hp:>9}  AC {row.ac:<2}  {notes}"
        if row.is_trap:
            figures = f"{row.name:<{width}}  {'trap':>9}         {notes}"
        lines.append(f"{'>' if row.current else ' '} {initiative:>3} {figures}".rstrip())
        if creature.side != "foe":
            lines += [f"{'':8}{threat.text}" for threat in threats_to(state, Stats(creature))]
    return lines
