"""Single and full attacks: who swings at whom, and what the rules forbid."""

from collections import deque

from msgspec.structs import replace

from rules.abilities import triggers
from rules.abilities.moments import react
from rules.abilities.tree import rakes_of
from rules.abilities.uses import abilities_of
from rules.model.ability import Ability
from rules.model.base import CreatureId
from rules.model.commands import MakeAttack
from rules.model.keywords import OUT_OF_THE_FIGHT
from rules.model.tactics import Swing, Tactics
from rules.refusal import Refusal
from rules.resolution import Occasion
from rules.srd import follow_ups, links
from rules.srd.actions import hindrance, strenuous_act
from rules.srd.attack_roll import is_totally_concealed
from rules.srd.attack_words import require_fitting_words
from rules.srd.effects import end_effects_on, spared_by_a_blow
from rules.srd.hands import take_up
from rules.srd.opportunities import provoke_anyone, provoke_target, take_opportunity
from rules.srd.precision import SNEAK, sneak_dice, with_flanking_judged
from rules.srd.reach import require_in_range, require_in_reach
from rules.srd.routines import swings
from rules.srd.saddle import fight_under_rider, require_fitting_ride
from rules.srd.single_actions import take_action
from rules.srd.stances import take_stances, take_weapon_stances
from rules.srd.strike import PLAIN, Strike, strike_at
from rules.srd.swing import swing
from rules.srd.weapons import is_called
from rules.stats import stats_of
from rules.table import Table

_FURTHEST_REACH = 30  # A shot from further off is taken to be out of every foe's.


def make_attack(table: Table, command: MakeAttack) -> None:
    """Has each attacker strike at the first target, and at the next when that one is down."""
    if table[command.targets[0]].death and all(table[each].death for each in command.targets):
        raise Refusal(f"{table[command.targets[0]].name} is already dead.")
    targets, waiting = deque(command.targets), deque(command.attackers)
    is_group = len(waiting) > 1
    while waiting and _next_target(table, targets) is not None:
        who = waiting.popleft()
        if is_group and not command.anyway and hindrance(table.stats(who), "attack"):
            table.tell("unable", who)
        else:
            _attack(table, command, who, targets)
    if len(waiting) == len(command.attackers):
        table.tell("out-of-the-fight", command.targets[-1])
    elif waiting:
        table.tell("yet-to-attack", *waiting)


def _next_target(table: Table, targets: deque[CreatureId]) -> CreatureId | None:
    """Drops the targets who are down, and returns the next. The last is struck until dead."""
    while targets:
        if (first := table.state.creatures.get(targets[0])) and not first.death:
            stats = stats_of(first)
            is_spared = "unconscious" in stats.conditions and len(targets) > 1
            if not is_spared and OUT_OF_THE_FIGHT not in stats.traits:
                return first.id
        targets.popleft()
    return None


def _attack(table: Table, command: MakeAttack, who: CreatureId, targets: deque[CreatureId]) -> None:
    with strenuous_act(table, who, "full-attack" if command.full else "attack"), table.acting(who):
        planned, tactics = deque(_plan(table, who, command)), command.tactics
        first = planned[0]
        strike = strike_at(
            table.stats(who), table.stats(targets[0]), first.attack, tactics, first.words
        )
        _require_possible(table, strike, command)
        if not (command.follows_up or command.skipped or "opportunity" in tactics.words):
            take_action(table, who)
        take_up(table, who, first.attack, command)
        if not fight_under_rider(table, strike):
            return
        _announce(table, strike, command)
        if tactics != PLAIN:
            take_stances(table, who, tactics)
        take_weapon_stances(table, who, planned)
        if "whirlwind" in tactics.words:
            for each in filter(table.is_alive, targets):
                _swing_at(table, who, deque([each]), deque([first]), tactics)
            return
        in_all, earned = command.skipped + len(planned), None
        while planned or earned:
            if not table.is_alive(who) or (target := _next_target(table, targets)) is None:
                break
            if earned and not follow_ups.is_down(table, target):
                follow_ups.take(table, who, earned[0])
                planned.appendleft(earned[1])
                earned = None
            if not planned:
                break
            earned = _swing_at(table, who, targets, planned, tactics) or earned
            tactics = _without_smite(tactics)
        if earned and table.is_alive(who):
            follow_ups.offer(table, who, *earned, tactics)
        if planned and table.is_alive(who):
            table.tell("attacks-left", who, figures=(len(planned), in_all, in_all - len(planned)))


def _plan(table: Table, who: CreatureId, command: MakeAttack) -> list[Swing]:
    kept_open = follow_ups.take_offer(table, who) if command.follows_up else None
    if kept_open and not command.routine:
        if command.weapon and not is_called(kept_open.attack, command.weapon):
            table.object_to(f"That attack is with the same weapon, the {kept_open.attack.name}.")
        else:
            return [kept_open]
    routine = swings(table, who, command)
    stats = table.stats(who)
    is_afloat = "rakes-afloat" in stats.traits and "waterborne" in stats.own_words
    is_in_turn = not (routine[0].attack.ranged or "opportunity" in command.tactics.words)
    if (command.full and "charge" in command.tactics.words) or (is_afloat and is_in_turn):
        routine += rakes_of(abilities_of(table[who], table.rules).values())
    planned = routine[command.skipped :]
    planned += routine[:1] * (command.announced - len(planned))
    if not planned:
        raise Refusal(f"{table[who].name} has no attack left after {command.skipped}.")
    return planned


def _announce(table: Table, strike: Strike, command: MakeAttack) -> None:
    """Spends an opportunity, and tells the GM what the attack provokes or leaves to them."""
    who, attack, situation = strike.who, strike.attack, strike.situation
    if "opportunity" in command.tactics.words:
        take_opportunity(table, who)
        if strike.has_cover or is_totally_concealed(strike):
            shelter = "cover" if strike.has_cover else "total concealment"
            name = strike.defender.creature.name
            table.object_to(f"{name} has {shelter}, which bars an attack of opportunity.")
    elif attack.ranged and (command.tactics.feet or 0) <= _FURTHEST_REACH:
        provoke_anyone(table, who, situation)
    elif attack.grip == "unarmed" and not links.is_cramped(table[who], strike.target):
        provoke_target(table, who, strike.target, situation)
    is_blind_shot = attack.ranged and "grappling" in strike.defender.conditions
    if is_blind_shot and not strike.attacker.has("ignores-cover", situation):
        table.tell("into-a-grapple", strike.target)
    react(table, who, "attack", Occasion(situation), strike.target)


def _without_smite(tactics: Tactics) -> Tactics:
    """Returns the tactics for the later swings, as a smite is one blow."""
    if "smite" not in tactics.words:
        return tactics
    return replace(tactics, words=tuple(word for word in tactics.words if word != "smite"))


def _swing_at(
    table: Table,
    who: CreatureId,
    targets: deque[CreatureId],
    planned: deque[Swing],
    tactics: Tactics,
) -> tuple[Ability, Swing] | None:
    """Makes the planned swings at the first target, until it is down.

    If dropping it has earned one more attack, returns the ability and the swing to repeat.
    """
    target, hits, earned = targets[0], [], None
    tactics = with_flanking_judged(table, who, target, tactics)
    # A hold that one of these swings wins doesn't hamper the rest.
    if links.is_cramped(table[who], target):
        tactics = replace(tactics, words=(*tactics.words, "cramped"))
    while planned and table.is_alive(who) and _next_target(table, targets) == target:
        current, was_down = planned.popleft(), follow_ups.is_down(table, target)
        spared = spared_by_a_blow(table, who, target)
        if swing(table, who, target, current, tactics):
            hits.append(current.attack)
            if not was_down and follow_ups.is_down(table, target):
                ability = follow_ups.earned_by(table, who, current, tactics)
                earned = (ability, current) if ability else None
        tactics = _without_smite(tactics)
        if table.is_alive(who):
            end_effects_on(table, who, "attacking", spared)
    if table.is_alive(who):
        triggers.after_all_swings(table, who, target, hits)
    return earned


def _require_possible(table: Table, strike: Strike, command: MakeAttack) -> None:
    attacker, defender, tactics = strike.attacker, strike.defender, command.tactics
    name = attacker.creature.name
    require_in_reach(table, strike)
    if tactics == PLAIN and not attacker.creature.scene and not attacker.has_special_effects:
        return
    require_fitting_words(table, attacker, strike.attack, tactics, full=command.full)
    require_in_range(table, strike)
    require_fitting_ride(table, strike.who, strike.target, tactics)
    if "charge" in tactics.words and command.full and "pounce" not in attacker.traits:
        table.object_to(f"{name} can't pounce, so a charge is one attack.")
    typed_dice = any(SNEAK in each.kinds for each in tactics.extra)
    if tactics.sneak and not typed_dice and not sneak_dice(table, strike.who):
        raise Refusal(f"{name} has no rogue levels. Give the dice: extra=2d6:{SNEAK}.")
    if "coup" in tactics.words:
        if reason := hindrance(attacker, "full-attack"):  # Both take a full round.
            table.object_to(reason)
        if "helpless" not in defender.conditions:
            table.object_to(f"{defender.creature.name} isn't helpless.")
        if defender.immune_to("critical-hits"):
            table.object_to(f"{defender.creature.name} has no vitals for a coup de grace.")
