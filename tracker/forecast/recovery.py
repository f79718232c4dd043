"""What the party does after a fight: it tends its fallen, patches itself up, and rests."""

from rules.model.base import DAY, MINUTE
from rules.model.commands import End, Next, Remove, Skip
from rules.model.creature import Creature
from rules.stats import stats_of
from tracker.forecast.field import Battlefield
from tracker.forecast.moves import if_ready
from tracker.forecast.standing import Standing
from tracker.forecast.tactics import help_the_fallen, leave_zones

MINUTES_BETWEEN_FIGHTS = 10
WELL_ENOUGH = 80  # per cent of its hit points, at which nothing more is spent on a creature
_ROUNDS_OF_FIRST_AID = 100


def rest_for_a_day(field: Battlefield, *, beaten: bool) -> None:
    """Plays the day after the last fight, if anything could still befall the party in it."""
    field.is_over = True
    if any(each.effects or each.hp < 0 for each in field.survivors()):
        _end_the_fight(field, beaten=beaten)
        field.play(Skip(DAY, resting=tuple(each.id for each in field.survivors())))


def prepare_to_go_on(field: Battlefield) -> None:
    field.is_over = True
    _end_the_fight(field, beaten=False)
    for patient in sorted(field.survivors(), key=lambda each: each.hp):
        while _is_hurt(field.creature(patient.id)) and _cure(field, patient.id):
            pass
    field.play(Skip(MINUTES_BETWEEN_FIGHTS * MINUTE))
    field.is_over = False
    field.boosts_given.clear()


def _end_the_fight(field: Battlefield, *, beaten: bool) -> None:
    if foes := tuple(each.id for each in field.side(foes=True) if each.id not in field.party):
        field.play(Remove(foes))
    for each in field.survivors():
        leave_zones(field, each.id)
    if not beaten:
        _tend_the_fallen(field)
    field.play(End())


def _needs_help(creature: Creature) -> bool:
    """Tells whether it will go on losing hit points, untended, bleeding or as a rage ends."""
    if creature.hp < 0 and not (creature.stability and creature.stability.tended):
        return True
    if creature.effects and 0 <= creature.hp < stats_of(creature).hp_shift:
        return True
    return any("aid" in effect.ends_on for effect in creature.effects)


def _tend_the_fallen(field: Battlefield) -> None:
    last_round = field.round + _ROUNDS_OF_FIRST_AID
    while any(map(_needs_help, field.survivors())):
        if field.party_is_out or field.round > last_round:
            return
        field.play(Next())
        helper, patients = field.state.current, list(filter(_needs_help, field.survivors()))
        if helper and patients and field.standing(helper.id) is Standing.ABLE:
            dying = [each for each in patients if each.dying]
            help_the_fallen(field, helper.id, dying or patients)


def _is_hurt(creature: Creature) -> bool:
    return not creature.death and 100 * creature.hp < WELL_ENOUGH * stats_of(creature).max_hp


def _cure(field: Battlefield, patient: int) -> bool:
    """Spends the cheapest cure that anyone has, and tells whether the patient gained by it."""
    before, kind = field.creature(patient).hp, field.fighter(patient)
    healers = (each for each in field.side(foes=False) if field.standing(each.id) is Standing.ABLE)
    offers = [
        (move.is_a_spell, weakness, healer.id, move)
        for healer in healers
        for weakness, (_, move) in enumerate(reversed(field.fighter(healer.id).cures_for(kind)))
    ]
    for *_, who, move in sorted(offers, key=lambda offer: offer[:3]):
        command = if_ready(field.state, field.creature(who), move, (patient,))
        if command and field.attempt(command):
            return field.creature(patient).hp > before
    return False
