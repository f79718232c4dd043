"""One fight, from its first turn to a day after its last."""

from random import Random
from typing import Literal

from msgspec import Struct

from rules.model.base import DAY
from rules.model.commands import End, Next, Remove, Skip
from rules.model.creature import Creature, CreatureId
from rules.stats import stats_of
from tracker.forecast.field import Battlefield
from tracker.forecast.fighters import Fighters
from tracker.forecast.scenario import Scenario
from tracker.forecast.standing import Standing
from tracker.forecast.tactics import help_the_fallen, leave_zones, set_off, take_turn

ROUND_LIMIT = 100
_NEXT = Next()

Verdict = Literal["won", "lost", "undecided"]


class CharacterResult(Struct, frozen=True):
    """What became of one character."""

    fell: bool
    died: bool
    lost_a_level: bool
    hp_left: int  # as the fight ended


class Ending(Struct, frozen=True, tag=True):
    verdict: Verdict
    rounds: int
    characters: dict[CreatureId, CharacterResult]


def new_field(scenario: Scenario, fighters: Fighters, seed: int, number: int) -> Battlefield:
    """Sets up one fight with its own dice, so it doesn't matter which process plays it."""
    return Battlefield(scenario.state, fighters, Random(f"forecast:{seed}:{number}"))


def play_out(scenario: Scenario, field: Battlefield) -> Ending:
    party = [each.id for each in scenario.state.party if not each.death]
    for command in scenario.opening:
        field.play(command)
    verdict, rounds = _fight(field)
    hp_left = {who: _hp_left(field.creature(who)) for who in party}
    _aftermath(field, verdict)
    characters = {
        who: CharacterResult(
            who in field.fallen, bool(field.creature(who).death), who in field.drained, hp
        )
        for who, hp in hp_left.items()
    }
    return Ending(verdict, rounds, characters)


def _hp_left(creature: Creature) -> int:
    return 0 if creature.death else max(0, creature.hp)


def _fight(field: Battlefield) -> tuple[Verdict, int]:
    before = field.round - 1
    last_act = field.round
    while (verdict := _verdict(field)) is None:
        if field.round - before > ROUND_LIMIT or _is_deadlocked(field, last_act):
            return "undecided", ROUND_LIMIT
        if current := field.state.current:
            commands = len(field.log)
            take_turn(field, current.id)
            if len(field.log) > commands:
                last_act = field.round
                if verdict := _verdict(field):
                    break
        field.play(_NEXT)
    return verdict, min(ROUND_LIMIT, field.round - before)


def _verdict(field: Battlefield) -> Verdict | None:
    while field.just_died:
        if (who := field.just_died.pop(0)) in field.state.creatures:
            set_off(field, who, "death")
    if field.is_beaten(foes=False):
        return "lost"
    return "won" if field.is_beaten(foes=True) else None


def _is_deadlocked(field: Battlefield, last_act: int) -> bool:
    """Tells whether nobody has acted for a whole round, and waiting will change nothing."""
    if field.round - last_act < 2:
        return False
    return not any(map(_may_change, field.state.creatures.values()))


def _may_change(creature: Creature) -> bool:
    if creature.death:
        return False
    return (
        creature.nonlethal > 0
        or creature.hp < 0
        or any(effect.ends or effect.repeats for effect in creature.effects)
        or any(each.recharged for each in creature.spent.values())
        or "confused" in stats_of(creature).conditions
    )


def _aftermath(field: Battlefield, verdict: Verdict) -> None:
    """Has the party tend its fallen, unless it lost, and then rest for a day."""
    field.is_over = True
    if not any(each.effects or each.hp < 0 for each in _survivors(field)):
        return
    if foes := tuple(each.id for each in field.side(foes=True)):
        field.play(Remove(foes))
    for each in _survivors(field):
        leave_zones(field, each.id)
    if verdict != "lost":
        _tend_the_fallen(field)
    field.play(End())
    field.play(Skip(DAY, resting=tuple(each.id for each in _survivors(field))))


def _survivors(field: Battlefield) -> list[Creature]:
    return [each for each in field.state.party if not each.death]


def _needs_help(creature: Creature) -> bool:
    """Tells whether it will go on losing hit points, being untended or still bleeding."""
    if creature.hp < 0 and not (creature.stability and creature.stability.tended):
        return True
    return any("aid" in effect.ends_on for effect in creature.effects)


def _tend_the_fallen(field: Battlefield) -> None:
    last_round = field.round + ROUND_LIMIT
    while any(map(_needs_help, _survivors(field))):
        if field.is_beaten(foes=False) or field.round > last_round:
            return
        field.play(_NEXT)
        helper, patients = field.state.current, list(filter(_needs_help, _survivors(field)))
        if helper and patients and field.standing(helper.id) is Standing.ABLE:
            dying = [each for each in patients if each.dying]
            help_the_fallen(field, helper.id, dying or patients)
