"""What threatens each character."""

from collections.abc import Iterable, Iterator

from rules import near_death, odds
from rules.model.creature import Creature
from rules.model.effect import NEGATIVE_LEVEL
from rules.model.state import State
from rules.srd.casters import highest_unlocked
from rules.srd.slots import power_points, ready_slots
from rules.stats import Stats
from tracker.views.creatures.badges import AFFLICTIONS, badges
from tracker.views.creatures.facts import CardFact, Priority, fact
from tracker.views.english import with_article
from tracker.views.lines import Line, counted, hit_points, percent, short_span, time_left

_RANKS = {"danger": Priority.URGENT, "warning": Priority.PASSIVE, "quiet": Priority.LESSER}


def by_urgency(creatures: Iterable[Creature]) -> list[Creature]:
    """Puts first the dying, lowest first; then the helpless, the drained, the rest and the dead."""

    def urgency(creature: Creature) -> tuple[int, int]:
        if creature.dying:
            return 0, creature.hp
        if creature.death:
            return (1 if creature.rising else 4), 0
        if "helpless" in Stats(creature).conditions:
            return 1, 0
        if drained := len(creature.negative_levels):
            return 2, creature.sheet.level - drained
        return 3, 0

    return sorted(creatures, key=urgency)


def threat_facts(state: State, creature: Creature) -> list[CardFact]:
    """Returns its threats, the first with its name, or nothing if all is well."""
    stats = Stats(creature)
    threats = list(threats_to(state, stats))
    if creature.death:
        threats.insert(0, Line(f"dead ({creature.death.cause})", "danger"))
    elif "helpless" in stats.conditions and not creature.dying:
        # In a crowd, its row of the order may be out of sight.
        threats.insert(0, Line(str(badges(state, stats)[0]), "danger"))
    if not threats:
        return []
    first, *others = threats
    # Each creature gets a row before any gets a second that is no graver.
    rank = min(Priority.READY, *(_RANKS[line.tone] for line in threats))
    return [
        fact(rank, f"{creature.name}: {first.text}", first.tone),
        *(
            fact(max(Priority.MAIN, _RANKS[each.tone]), f"  {each.text.strip()}", each.tone)
            for each in others
        ),
    ]


def party_lines(state: State, creature: Creature) -> list[Line]:
    """Returns a headline, and under it a line for each threat."""
    stats = Stats(creature)
    headline = f"{creature.name}  {hit_points(creature, stats.max_hp)}"
    threats = [Line(f"  {line.text}", line.tone) for line in threats_to(state, stats)]
    if creature.death:
        return [Line(f"{creature.name}  DEAD ({creature.death.cause})", "danger"), *threats]
    if creature.dying:
        return [Line(f"{headline}  DYING", "danger"), *threats]
    return [Line("  ".join([headline, *_magic_left(stats)])), *threats]


def _magic_left(stats: Stats) -> Iterator[str]:
    creature = stats.creature
    if creature.slots:
        yield f"slots {'/'.join(map(str, ready_slots(creature)))}"
    if creature.sheet.pp is not None:
        yield f"{power_points(creature)} pp"


def threats_to(state: State, stats: Stats) -> Iterator[Line]:
    creature = stats.creature
    if rising := creature.rising:
        when = f"in {short_span(time_left(state, rising.due))}" if rising.due else "now: type rise"
        yield Line(f"rises as {with_article(rising.kind)} {when}", "danger")
    if creature.death:
        return
    yield from _bleeding(state, creature)
    yield from _negative_levels(state, creature)
    if creature.fall:
        to_go = near_death.rest_to_go(creature, state.clock)
        rest = f"rest {short_span(to_go)}" if to_go else "heal to 0 hp"
        yield Line(f"debilitated: cap {near_death.healing_cap(creature)}, {rest}", "warning")
    if at_risk := near_death.spells_at_risk(creature):
        yield Line(f"{counted(at_risk, 'spell')} at risk", "warning")
    if any(slot.ready and slot.level > highest_unlocked(stats) for slot in creature.slots):
        yield Line(f"spells from level {max(0, highest_unlocked(stats) + 1)} locked", "warning")
    if creature.nonlethal:
        margin = creature.nonlethal_to_spare
        outlook = "out cold" if margin < 0 else f"{margin} to spare"
        yield Line(f"{creature.nonlethal} nonlethal, {outlook}", "warning")
    yield from _fatigue(state, stats)
    for kind, harm in (("damage", creature.ability_damage), ("drain", creature.ability_drain)):
        if losses := [f"-{points} {score.title()}" for score, points in harm.items()]:
            yield Line(f"{kind} {', '.join(losses)}", "warning")
    for effect in creature.effects:
        if effect.name != NEGATIVE_LEVEL and (coming := effect.coming_save):
            due, _, dc = coming
            what, left = effect.origin.ability or effect.name, short_span(time_left(state, due))
            yield Line(f"{what}: DC {dc} save in {left}", "warning")
        elif not set(effect.conditions).isdisjoint(AFFLICTIONS) and effect.then and effect.ends:
            left = short_span(time_left(state, effect.ends))
            yield Line(f"{effect.name} strikes in {left}", "warning")
    if creature.checklist:
        yield Line(f"{counted(len(creature.checklist), 'change')} to make: see sheet", "warning")


def _bleeding(state: State, creature: Creature) -> Iterator[Line]:
    if creature.dying:
        chance = percent(odds.stabilises_in_time(state, creature))
        yield Line(f"dead in {odds.rounds_to_live(state, creature)}r, survives {chance}", "danger")
    elif (stability := creature.stability) and stability.next_roll:
        risk = "tended" if stability.tended else "untended"
        left = short_span(time_left(state, stability.next_roll))
        yield Line(f"{risk}, wake roll in {left}", "warning")


def _negative_levels(state: State, creature: Creature) -> Iterator[Line]:
    if not (levels := creature.negative_levels):
        return
    yield Line(
        f"{counted(len(levels), 'negative level')}, dies at {creature.sheet.level}", "danger"
    )
    if coming := [(each.ends, each.origin.dc or 0) for each in levels if each.ends]:
        ends, dc = min(coming)
        left = short_span(time_left(state, ends))
        yield Line(f"  DC {dc} save in {left}" if dc else f"  one passes in {left}", "quiet")


def _fatigue(state: State, stats: Stats) -> Iterator[Line]:
    if "exhausted" in stats.conditions:
        casts = stats.sheet.magic == "dynamic" and state.settings.spell_drain
        yield Line("exhausted, next: knock-out" if casts else "exhausted", "warning")
    elif "fatigued" in stats.conditions:
        yield Line("fatigued, next: exhausted", "warning")
