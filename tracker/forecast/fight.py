"""One fight, or a day's fights, from the first turn to a day after the last."""

from random import Random
from typing import Literal

from msgspec import Struct

from rules.model.commands import BringEncounter, Next, Rise, Start
from rules.model.creature import Creature, CreatureId
from rules.model.state import Recruit
from rules.stats import stats_of
from tracker.forecast.blame import Blame, blames
from tracker.forecast.bodies import conjured
from tracker.forecast.field import Battlefield
from tracker.forecast.fighters import Fighters
from tracker.forecast.recovery import prepare_to_go_on, rest_for_a_day
from tracker.forecast.scenario import Scenario
from tracker.forecast.tactics import set_off, take_turn

ROUND_LIMIT = 100
_NEXT = Next()

Verdict = Literal["won", "lost", "undecided"]


class CharacterResult(Struct, frozen=True, array_like=True):
    """What became of one character."""

    fell: bool
    died: bool
    lost_a_level: bool
    hp_left: int  # as the last fight ended


class Reserves(Struct, frozen=True, array_like=True):
    """What the party has between it as it goes into a fight."""

    hp: int
    slots: int  # above level 0
    negative_levels: int
    dead: int


class Bout(Struct, frozen=True, array_like=True):
    """One of a day's fights."""

    reserves: Reserves
    verdict: Verdict
    rounds: int


class Ending(Struct, frozen=True, tag=True):
    number: int
    bouts: list[Bout]  # The day ends at the first that isn't won.
    characters: dict[CreatureId, CharacterResult]
    deaths: list[Blame]
    falls: list[Blame]

    @property
    def verdict(self) -> Verdict:
        return self.bouts[-1].verdict

    @property
    def rounds(self) -> int:
        return sum(each.rounds for each in self.bouts)


def new_field(scenario: Scenario, fighters: Fighters, seed: int, number: int) -> Battlefield:
    """Sets up one fight with its own dice, so it doesn't matter which process plays it."""
    return Battlefield(scenario.state, fighters, Random(f"forecast:{seed}:{number}"))


def play_out(scenario: Scenario, field: Battlefield, number: int = 0) -> Ending:
    bouts: list[Bout] = []
    for opening in (scenario.opening, *((BringEncounter(n), Start()) for n in scenario.later)):
        if bouts:
            prepare_to_go_on(field)
        reserves = reserves_of([field.creature(who) for who in field.party])
        for command in opening:
            field.play(command)
        bouts.append(Bout(reserves, *_fight(field)))
        if bouts[-1].verdict != "won":
            break
    hp_left = {who: _hp_left(field.creature(who)) for who in field.party}
    rest_for_a_day(field, beaten=bouts[-1].verdict == "lost")
    dead = [who for who in field.party if field.creature(who).death]
    characters = {
        who: CharacterResult(who in field.fallen, who in dead, who in field.drained, hp)
        for who, hp in hp_left.items()
    }
    fallen = field.fallen.intersection(field.party)
    events = field.noted if fallen else []
    deaths = list(blames(scenario.state, events, dead, for_death=True)) if dead else []
    falls = list(blames(scenario.state, events, fallen, for_death=False))
    return Ending(number, bouts, characters, deaths, falls)


def reserves_of(party: list[Creature]) -> Reserves:
    living = [each for each in party if not each.death]
    return Reserves(
        sum(map(_hp_left, living)),
        sum(bool(slot.level and slot.ready) for each in living for slot in each.slots),
        sum(len(each.negative_levels) for each in living),
        len(party) - len(living),
    )


def _hp_left(creature: Creature) -> int:
    return 0 if creature.death else max(0, creature.hp)


def _fight(field: Battlefield) -> tuple[Verdict, int]:
    before = field.round - 1
    last_act = field.round
    while (verdict := _verdict(field)) is None:
        now = field.round
        if now - before > ROUND_LIMIT or (now - last_act > 1 and _is_deadlocked(field)):
            return "undecided", ROUND_LIMIT
        if current := field.state.current:
            commands = len(field.log)
            take_turn(field, current.id)
            if len(field.log) > commands:
                last_act = now
                if verdict := _verdict(field):
                    break
        field.play(_NEXT)
    return verdict, min(ROUND_LIMIT, field.round - before)


def _verdict(field: Battlefield) -> Verdict | None:
    while field.just_died:
        if (who := field.just_died.pop(0)) in field.state.creatures:
            set_off(field, who, "death")
    while field.due_to_rise:
        _raise_spawn(field, field.due_to_rise.pop(0))
    if field.party_is_out:
        return "lost"
    return "won" if field.foes_are_out else None


def _raise_spawn(field: Battlefield, who: CreatureId) -> None:
    victim = field.state.creatures.get(who)
    for body in conjured(victim.rising.kind) if victim and victim.rising else ():
        field.attempt(Rise(who, Recruit(body.sheet)))


def _is_deadlocked(field: Battlefield) -> bool:
    """Tells whether waiting will change nothing, after a round in which nobody has acted."""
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
