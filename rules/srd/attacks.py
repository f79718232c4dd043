"""Single and full attacks: who swings at whom, and what the rules forbid."""

from collections import deque

from msgspec.structs import replace

from rules.abilities import triggers
from rules.abilities.tree import rakes_of
from rules.abilities.uses import abilities_of
from rules.model.ability import Attack
from rules.model.base import CreatureId
from rules.model.commands import MakeAttack, Tactics
from rules.model.keywords import OUT_OF_THE_FIGHT
from rules.refusal import Refusal
from rules.srd import links
from rules.srd.actions import hindrance, strenuous_act
from rules.srd.effects import end_effects_on
from rules.srd.precision import SNEAK, flanks, sneak_dice
from rules.srd.routines import Swing, swings
from rules.srd.stances import take_stances
from rules.srd.swing import swing
from rules.table import Table


def make_attack(table: Table, command: MakeAttack) -> None:
    """Has each attacker strike at the first target, and at the next when that one is down."""
    if all(table[target].death for target in command.targets):
        raise Refusal(f"{table[command.targets[0]].name} is already dead.")
    targets, waiting = deque(command.targets), deque(command.attackers)
    if _next_target(table, targets) is None:
        table.tell("out-of-the-fight", command.targets[-1])
        return
    is_group = len(waiting) > 1
    while waiting and _next_target(table, targets) is not None:
        who = waiting.popleft()
        if is_group and not command.anyway and hindrance(table.stats(who), "attack"):
            table.tell("unable", who)
        else:
            _attack(table, command, who, targets)
    if waiting:
        table.tell("yet-to-attack", *waiting)


def _next_target(table: Table, targets: deque[CreatureId]) -> CreatureId | None:
    """Drops the targets who are down, and returns the next. The last is struck until dead."""
    while targets:
        if table.is_alive(first := targets[0]):
            stats = table.stats(first)
            is_spared = len(targets) > 1 and "unconscious" in stats.conditions
            if not is_spared and OUT_OF_THE_FIGHT not in stats.traits:
                return first
        targets.popleft()
    return None


def _attack(table: Table, command: MakeAttack, who: CreatureId, targets: deque[CreatureId]) -> None:
    with strenuous_act(table, who, "full-attack" if command.full else "attack"), table.acting(who):
        routine = swings(table, who, command)
        if command.full and command.tactics.charge:
            routine += rakes_of(abilities_of(table[who], table.rules).values())
        planned = deque(routine[command.skipped :])
        planned += routine[:1] * (command.announced - len(planned))
        if not planned:
            raise Refusal(f"{table[who].name} has no attack left after {command.skipped}.")
        links.require_in_reach(table, who, targets[0], planned[0][0])
        _require_possible(table, who, targets[0], command, planned[0][0])
        take_stances(table, who, command.tactics)
        tactics, in_all = command.tactics, command.skipped + len(planned)
        while (
            planned and table.is_alive(who) and (target := _next_target(table, targets)) is not None
        ):
            hits = _swing_at(table, who, targets, planned, tactics)
            if table.is_alive(who):
                triggers.after_all_swings(table, who, target, hits)
            tactics = replace(tactics, smite=False)
        if planned and table.is_alive(who):
            table.tell("attacks-left", who, figures=(len(planned), in_all, in_all - len(planned)))


def _swing_at(
    table: Table,
    who: CreatureId,
    targets: deque[CreatureId],
    planned: deque[Swing],
    tactics: Tactics,
) -> list[Attack]:
    """Makes the planned swings at the first target, until it is down. Returns those that hit."""
    target, hits = targets[0], []
    # A hold that one of these swings wins doesn't hamper the rest.
    cramped = links.is_cramped(table[who], target)
    if tactics.flank and not flanks(table, who, target):
        tactics = replace(tactics, flank=False)
    while planned and table.is_alive(who) and _next_target(table, targets) == target:
        attack, bonus = planned.popleft()
        if swing(table, who, target, attack, bonus, tactics, cramped=cramped):
            hits.append(attack)
        links.spend_feint(table, who, target, attack)
        if tactics.smite:
            tactics = replace(tactics, smite=False)
        if table.is_alive(who):
            end_effects_on(table, who, "attacking")
    return hits


def _require_possible(
    table: Table, who: CreatureId, target: CreatureId, command: MakeAttack, weapon: Attack
) -> None:
    tactics, name = command.tactics, table[who].name
    for what, asked in (
        ("Flanking", tactics.flank),
        ("A charge", tactics.charge),
        ("A smite", tactics.smite),
        ("Power Attack", tactics.power_attack),
        ("Combat Expertise", tactics.expertise),
        ("A nonlethal blow", tactics.nonlethal),
    ):
        if asked and weapon.ranged:
            table.object_to(f"{what} needs a melee attack, and {name}'s {weapon.name} is ranged.")
    if tactics.charge and command.full and "pounce" not in table.stats(who).traits:
        table.object_to(f"{name} can't pounce, so a charge is one attack.")
    typed_dice = any(SNEAK in each.kinds for each in tactics.extra)
    if tactics.sneak and not typed_dice and not sneak_dice(table, who):
        raise Refusal(f"{name} has no rogue levels. Give the dice: extra=2d6:{SNEAK}.")
    if tactics.coup:
        defender = table.stats(target)
        if "helpless" not in defender.conditions:
            table.object_to(f"{defender.creature.name} isn't helpless.")
        if defender.immune_to("critical-hits"):
            table.object_to(f"{defender.creature.name} has no vitals for a coup de grace.")
