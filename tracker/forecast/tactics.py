"""What a creature does with its turn. `TACTICS` tells the GM, so the two must agree."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from rules.model import commands as c
from rules.model.creature import Creature, CreatureId
from rules.model.events import Compelled
from rules.srd.links import GRAPPLING, HELD, links_of
from rules.stats import Stats
from tracker.forecast.field import Field
from tracker.forecast.moves import AREA_CATCHES, Move, if_ready
from tracker.forecast.standing import Standing, is_fleeing
from tracker.forecast.worth import Fighter

TACTICS = (
    "The party gangs up on the foe with the fewest hp, and each foe keeps at a random enemy. "
    "All use their best ready attack, ability or spell by expected effect. "
    "Healers help the dying first. "
    f"An area, gaze or aura catches {AREA_CATCHES} enemies and no friends. "
    "Nobody manoeuvres, flanks or gets away. The helpless are finished off last, "
    "and the fallen are left to bleed."
)


def take_turn(field: Field, who: CreatureId) -> None:
    for ability in field.creature(who).sheet.abilities:
        if ability.trigger == "exposure":
            _expose(field, who, ability.name)
    if field.standing(who) is Standing.OUT:
        return
    actor, stands_up = field.creature(who), False
    if actor.effects:
        stats = Stats(actor)
        if is_fleeing(stats):
            return
        if (compelled := field.compulsion(who)) and compelled.behaviour != "normal":
            _obey(field, compelled)
            return
        stands_up = "prone" in stats.conditions and field.attempt(c.Stand((who,)))
    is_healer = field.fighter(who).cures or _is_trained_in_healing(actor)
    if is_healer and help_the_fallen(
        field, who, [each for each in field.friends(who) if each.dying]
    ):
        return
    if not _attack(field, who, _enemies_in_order(field, who), one_action=stands_up):
        for _ in links_of(field.creature(who), *HELD)[:1]:
            field.attempt(c.Escape(who))


def _is_trained_in_healing(creature: Creature) -> bool:
    sheet = creature.sheet
    return sheet.heal is not None or "heal" in sheet.skills or "heal" in sheet.checks


def help_the_fallen(field: Field, who: CreatureId, patients: list[Creature]) -> bool:
    """The one nearest death gets the strongest ready cure, or else first aid."""
    if not patients:
        return False
    patient = min(patients, key=lambda each: each.hp).id
    for move in field.fighter(who).cures_for(field.fighter(patient)):
        command = if_ready(field.state, field.creature(who), move, (patient,))
        if command and field.attempt(command):
            return True
    may_aid = field.is_over or _is_trained_in_healing(field.creature(who))
    return may_aid and field.attempt(c.Treat((patient,), "aid", c.Healer(who)))


def _enemies_in_order(field: Field, who: CreatureId) -> c.Targets:
    """One that it grapples, then its chosen enemy, the others who can fight, and the rest."""
    able, hindered = field.enemies(who)
    if field.creature(who).side != "foe":
        able.sort(key=lambda each: field.creature(each).hp - field.creature(each).nonlethal)
    elif able:
        if field.quarry.get(who) not in able:
            field.quarry[who] = field.random.choice(able)
        first = able.index(field.quarry[who])
        able = able[first:] + able[:first]
    order = (*able, *hindered)
    held = [link.other for _, link in links_of(field.creature(who), *GRAPPLING)]
    return tuple(sorted(order, key=lambda each: each not in held)) if held else order


def _attack(field: Field, who: CreatureId, enemies: c.Targets, *, one_action: bool = False) -> bool:
    """It passes over those whom it can't hurt."""
    user, fighter, tried = field.creature(who), field.fighter(who), set()
    for first in range(len(enemies)):
        targets = enemies[first:] + enemies[:first]
        facing = tuple(
            (field.fighter(each), field.standing(each)) for each in targets[:AREA_CATCHES]
        )
        if facing[0] in tried:
            continue
        tried.add(facing[0])
        for move in _ranked(fighter, facing):
            command = (
                None
                if _is_proof(field.creature(targets[0]), who, move)
                else if_ready(field.state, user, move, targets)
            )
            if command and any(
                map(field.attempt, _forms(command, facing[0][1], one_action=one_action))
            ):
                return True
    return False


@lru_cache(maxsize=4096)
def _ranked(fighter: Fighter, facing: tuple[tuple[Fighter, Standing], ...]) -> list[Move]:
    """The moves that can harm the first target, by their worth against all whom they reach."""
    columns = [
        [
            worth.in_all if standing is Standing.ABLE else worth.wounds
            for worth in fighter.worths_against(target)
        ]
        for target, standing in facing
    ]
    rows = zip(fighter.moves, zip(*columns, strict=True), strict=True)
    totals = [(sum(worths[: move.reach]), move) for move, worths in rows if worths[0] > 0]
    return [move for _, move in sorted(totals, key=lambda each: -each[0])]


def _is_proof(target: Creature, user: CreatureId, move: Move) -> bool:
    """Whether it has already shaken this ability off for the day."""
    return any((each.by, each.ability) == (user, move.name) for each in target.spared)


def _forms(command: c.Command, target: Standing, *, one_action: bool) -> Iterator[c.Command]:
    """The rules refuse a coup de grace on one who isn't helpless, and then the blow is plain."""
    if isinstance(command, c.MakeAttack):
        if one_action and command.full:
            return
        if target is Standing.HINDERED and not one_action:
            yield replace(
                command, targets=command.targets[:1], full=False, tactics=c.Tactics(coup=True)
            )
    yield command


def _obey(field: Field, compelled: Compelled) -> None:
    """The confused attack whom they must, and with no map anyone may be the nearest."""
    who = compelled.who
    others = [
        each
        for each in field.state.creatures
        if each != who and field.standing(each) is not Standing.OUT
    ]
    if compelled.behaviour == "attacks-nearest" and others:
        _attack(field, who, (field.random.choice(others),))
    elif compelled.behaviour == "attacks" and compelled.other in others:
        _attack(field, who, (compelled.other,))


def _expose(field: Field, who: CreatureId, ability: str) -> None:
    if caught := _enemies_in_order(field, who)[:AREA_CATCHES]:
        field.attempt(c.Use(who, ability, caught))


def set_off_death_throes(field: Field, who: CreatureId) -> None:
    for ability in field.creature(who).sheet.abilities:
        if ability.trigger == "death":
            _expose(field, who, ability.name)
