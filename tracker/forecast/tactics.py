"""What a creature does with its turn. `TACTICS` tells the GM, so the two must agree."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.functions import Role
from rules.model import commands as c
from rules.model.creature import Creature, CreatureId
from rules.model.events import Compelled, Unaffected
from rules.model.state import SURPRISE_ROUND
from rules.model.tactics import Tactics
from rules.srd.links import GRAPPLING, HELD, links_of
from rules.stats import stats_of
from tracker.forecast.field import Battlefield
from tracker.forecast.fighters import Ranking
from tracker.forecast.moves import AREA_CATCHES, if_ready
from tracker.forecast.standing import Standing, stands_aside
from tracker.forecast.support import boost, heal, rounds_left

TACTICS = (
    "Each uses its best ready attack, ability, item or spell, by expected effect.",
    "Rages, blessings, shapes, summonings and cures come when they are worth more.",
    "The party gangs up on the foe with the fewest hp. Foes pick at random.",
    f"Healers help the dying. An area or a gaze catches {AREA_CATCHES} enemies, and no friends.",
    "Nobody manoeuvres, flanks or gets away.",
    "The helpless are finished off last, and the fallen are left to bleed.",
)
_FOR_GOOD = ("immune", "not-subject")  # reasons for being unaffected
_MOPPING_UP = 0.5  # rounds


def take_turn(field: Battlefield, who: CreatureId) -> None:
    if field.standing(who) is Standing.OUT:
        return
    set_off(field, who, "exposure")
    if field.standing(who) is Standing.ABLE and stats_of(field.creature(who)).has_special_effects:
        _use_hold(field, who, "rake")
    if field.standing(who) is not Standing.OUT:  # Raking a burning foe may have finished it.
        _act(field, who)


def _act(field: Battlefield, who: CreatureId) -> None:
    one_action = field.round == SURPRISE_ROUND
    if (stats := stats_of(field.creature(who))).has_special_effects:
        compelled = field.compulsion(who)
        if stands_aside(stats):
            return
        if compelled and compelled.behaviour != "normal":
            _obey(field, compelled)
            return
        if _use_hold(field, who, "swallow"):
            return
        if field.standing(who) is Standing.ABLE and leave_zones(field, who):
            one_action = True
        if "prone" in stats.conditions and field.attempt(c.Stand((who,))):
            one_action = True
    if field.fighter(who).has_free_moves:
        _act_freely(field, who)
    enemies = _enemies_in_order(field, who)
    if field.standing(who) is Standing.OUT or _support(field, who, enemies, one_action=one_action):
        return
    attacked = _attack(field, who, enemies, one_action=one_action)
    if not attacked and links_of(field.creature(who), *HELD):
        field.attempt(c.Escape(who))


def _act_freely(field: Battlefield, who: CreatureId) -> None:
    if field.standing(who) is not Standing.ABLE:
        return
    enemies = _enemies_in_order(field, who)
    _, planned = next(_options(field, who, enemies, one_action=False), (0.0, None))
    if not boost(field, who, instead_of=None, casts_now=isinstance(planned, c.Cast | c.Use)):
        options = _options(field, who, enemies, one_action=False, free=True)
        any(field.attempt(command) for _, command in options)


def _support(field: Battlefield, who: CreatureId, enemies: c.Targets, *, one_action: bool) -> bool:
    """Helps a friend if that does more than an attack would, and tells whether it did."""
    fighter = field.fighter(who)
    if fighter.is_healer:
        dying = [each for each in field.friends(who) if each.dying]
        if dying and help_the_fallen(field, who, dying):
            return True
    if not (fighter.cures or fighter.boosts) or field.standing(who) is not Standing.ABLE:
        return False
    attack, _ = next(_options(field, who, enemies, one_action=one_action), (0.0, None))
    return heal(field, who, instead_of=attack) or boost(field, who, instead_of=attack)


def help_the_fallen(field: Battlefield, who: CreatureId, patients: list[Creature]) -> bool:
    """Gives the one nearest death a cure or first aid, and tells whether it could."""
    healer, patient = field.fighter(who), min(patients, key=lambda each: each.hp).id
    for _, move in healer.cures_for(field.fighter(patient)):
        command = if_ready(field.state, field.creature(who), move, (patient,))
        if command and field.attempt(command):
            return True
    may_aid = healer.knows_first_aid or field.is_over
    return may_aid and field.attempt(c.Treat((patient,), "aid", c.Healer(who)))


def leave_zones(field: Battlefield, who: CreatureId) -> bool:
    """Walks out of any cloud or wall that doesn't hold it fast, and tells whether it did."""
    zones = [each for each in field.creature(who).effects if each.zone and each.repeats]
    left = [each.name for each in zones if field.is_over or not (each.conditions or each.link)]
    return bool(left) and field.attempt(c.Lift((who,), tuple(dict.fromkeys(left))))


def set_off(field: Battlefield, who: CreatureId, trigger: str) -> None:
    """Uses its gazes, auras or death throes, which take no action."""
    for ability in field.creature(who).sheet.abilities:
        if ability.trigger == trigger and who in field.state.creatures:
            enemies = map(field.creature, _enemies_in_order(field, who))
            fresh = (each.id for each in enemies if not _has_met(each, who, ability.name))
            caught = [each for each in fresh if (each, ability.name) not in field.unmoved]
            if caught and field.attempt(c.Use(who, ability.name, tuple(caught[:AREA_CATCHES]))):
                _, events = field.log[-1]
                unaffected = (each for each in events if isinstance(each, Unaffected))
                field.unmoved |= {
                    (each.who, ability.name) for each in unaffected if each.because in _FOR_GOOD
                }


def _has_met(target: Creature, user: CreatureId, ability: str) -> bool:
    """Tells whether it is under that ability already, or has shaken it off for the day."""
    return any((each.by, each.ability) == (user, ability) for each in target.spared) or any(
        (each.origin.by, each.origin.ability) == (user, ability) and each.conditions
        for each in target.effects
    )


def _enemies_in_order(field: Battlefield, who: CreatureId) -> c.Targets:
    """Puts those it grapples first, then those who can fight, then the hindered."""
    (able, hindered), creatures = field.enemies(who), field.state.creatures
    attacker = creatures[who]
    if attacker.side != "foe":
        able.sort(key=lambda each: creatures[each].nonlethal_to_spare)
    elif able:
        if field.quarry.get(who) not in able:
            field.quarry[who] = field.random.choice(able)
        first = able.index(field.quarry[who])
        able = able[first:] + able[:first]
    order = (*able, *hindered)
    if attacker.side != "foe" and not set(order).isdisjoint(field.party):
        order = tuple(
            sorted(order, key=lambda each: each in field.party)
        )  # Dominated friends last.
    if attacker.effects and (grappled := [x.other for _, x in links_of(attacker, *GRAPPLING)]):
        return tuple(sorted(order, key=lambda each: each not in grappled))
    return order


def _attack(
    field: Battlefield, who: CreatureId, enemies: c.Targets, *, one_action: bool = False
) -> bool:
    """Attacks the first enemy that it can hurt, and tells whether it found one."""
    options = _options(field, who, enemies, one_action=one_action)
    return any(field.attempt(command) for _, command in options)


def _options(
    field: Battlefield, who: CreatureId, enemies: c.Targets, *, one_action: bool, free: bool = False
) -> Iterator[tuple[float, c.Command]]:
    """Yields the attacks that it has ready, with their worth, in the order to try them."""
    fighter = field.fighter(who)
    for first, target in enumerate(enemies):
        targets = enemies[first:] + enemies[:first]
        reached = targets[: fighter.widest_reach]
        facing = tuple([(field.fighter(each), field.standing(each)) for each in reached])
        ranking = fighter.best_against(facing)
        is_open = field.standing(target) is Standing.HINDERED and not (one_action or free)
        if is_open and (blow := _coup_de_grace(field, who, target, ranking)):
            yield 1.0, blow
        for worth, move in ranking:
            if (move.is_full_attack and one_action) or move.is_free != free:
                continue
            if move.ability and _has_met(field.creature(target), who, move.name):
                continue
            command = if_ready(field.state, field.creature(who), move, targets)
            if command and not (move.spends and _is_as_good_as_won(field, who)):
                yield worth, command


def _is_as_good_as_won(field: Battlefield, who: CreatureId) -> bool:
    """Tells whether the party need spend nothing more. Foes have no later fight to save for."""
    return who in field.party and rounds_left(field, who) < _MOPPING_UP


def _coup_de_grace(
    field: Battlefield, who: CreatureId, target: CreatureId, ranking: Ranking
) -> c.MakeAttack | None:
    if "helpless" not in stats_of(field.creature(target)).conditions:
        return None
    blows = (move.aimed(who, (target,)) for _, move in ranking if not move.is_full_attack)
    best = next((each for each in blows if isinstance(each, c.MakeAttack)), None)
    return best and replace(best, tactics=Tactics(("coup",)))


def _use_hold(field: Battlefield, who: CreatureId, role: Role) -> bool:
    """Rakes or swallows one whom it holds, and tells whether it did."""
    held = [link.other for _, link in links_of(field.creature(who), "holding") if link.other]
    victims = [each for each in held if field.standing(each) is not Standing.OUT]
    moves = [move for move in field.fighter(who).moves if move.calls(role)] if victims else []
    return any(field.attempt(move.aimed(who, (each,))) for move in moves for each in victims)


def _obey(field: Battlefield, compelled: Compelled) -> None:
    """Makes the attack that confusion calls for. With no map, anyone may be the nearest."""
    who, everyone = compelled.who, field.state.creatures
    others = [each for each in everyone if each != who and field.standing(each) is not Standing.OUT]
    if compelled.behaviour == "attacks-nearest" and others:
        _attack(field, who, (field.random.choice(others),))
    elif compelled.behaviour == "attacks" and compelled.other in others:
        _attack(field, who, (compelled.other,))
