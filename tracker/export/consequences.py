"""What the GM must still remember, in words that hold when read a week later."""

from collections import Counter
from collections.abc import Iterator

from rules import near_death, odds
from rules.model.base import SAVE_NAMES
from rules.model.creature import Creature
from rules.model.effect import NEGATIVE_LEVEL
from rules.model.state import State
from rules.srd.conditions import FATIGUE
from rules.stats import Stats
from tracker.export.model import Consequence
from tracker.views.english import with_article
from tracker.views.lines import counted, date, listed, sentence, span, time_left


def consequences(state: State) -> list[Consequence]:
    party_first = sorted(state.creatures.values(), key=lambda each: each.side == "foe")
    return [
        Consequence(creature.name, creature.side, f"{sentence(text)}.")
        for creature in party_first
        for text in _open_for(state, creature)
    ]


def _open_for(state: State, creature: Creature) -> Iterator[str]:
    if not creature.death:
        yield from _wounds(state, creature)
        yield from _negative_levels(state, creature)
        yield from _conditions(state, creature)
    elif creature.side != "foe":
        yield f"dead since {date(state, creature.death.clock)} ({creature.death.cause})"
    if rising := creature.rising:
        when = f"on {date(state, rising.due.clock)}" if rising.due else "now"
        yield f"rises as {with_article(rising.kind)} {when}"
    for lost in creature.lost_levels:
        level = lost.advance
        of_class = f" ({level.class_name})" if level.class_name else ""
        yield f"lost level {level.level}{of_class} on {date(state, lost.clock)}, not yet restored"
    for item in creature.checklist:
        yield f"to do: {item}"


def _wounds(state: State, creature: Creature) -> Iterator[str]:
    if creature.dying:
        to_live = counted(odds.rounds_to_live(state, creature), "round")
        yield f"dying at {creature.hp} hp, with {to_live} to live"
    elif stability := creature.stability:
        yield f"stable at {creature.hp} hp{'' if stability.tended else ', and untended'}"
    if creature.fall:
        to_go = near_death.rest_to_go(creature, state.clock)
        needs = f"{span(to_go)} of rest" if to_go else "0 hp"
        yield f"debilitated: healing stops at {near_death.healing_cap(creature)} hp; needs {needs}"
    if at_risk := near_death.spells_at_risk(creature):
        yield f"{counted(at_risk, 'spell')} at risk from the fall"
    if creature.nonlethal:
        out = ", unconscious" if creature.nonlethal_to_spare < 0 else ""
        yield f"{creature.nonlethal} nonlethal damage{out}"
    for kind, harm in (("damage", creature.ability_damage), ("drain", creature.ability_drain)):
        if harm:
            points = listed(f"{amount} {score.title()}" for score, amount in harm.items())
            yield f"ability {kind}: {points}"


def _negative_levels(state: State, creature: Creature) -> Iterator[str]:
    alike = Counter(
        (date(state, level.ends.clock), level.origin.dc)
        for level in creature.negative_levels
        if level.ends
    )
    for (due, dc), count in alike.items():
        levels = counted(count, "negative level")
        if dc is None:
            yield f"{levels} until {due}"
        else:
            yield f"{levels}: Fortitude DC {dc}{' for each' if count > 1 else ''} on {due}"


def _conditions(state: State, creature: Creature) -> Iterator[str]:
    for effect in creature.effects:
        if effect.name in (NEGATIVE_LEVEL, near_death.DEBILITATED):
            continue
        if coming := effect.coming_save:
            due, save, dc = coming
            yield f"{effect.name}: {SAVE_NAMES[save.kind]} DC {dc} on {date(state, due.clock)}"
        elif effect.repeats or set(effect.conditions) - set(FATIGUE):
            left = effect.ends and span(time_left(state, effect.ends))
            yield f"{effect.name} for {left} more" if left else effect.name
    # Causes of fatigue add up, so only the step they have reached is named.
    yield from (step for step in FATIGUE if step in Stats(creature).conditions)
