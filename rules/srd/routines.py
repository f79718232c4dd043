"""Which weapons an attack command swings, and how often."""

from msgspec.structs import replace

from rules.abilities.amounts import dice_for
from rules.abilities.triggers import triggered_by
from rules.abilities.uses import abilities_of, own_use
from rules.features.unarmed import monk_attacks
from rules.model.ability import Attack, BeginEffect, DealDamage, Outcomes, UseAbility
from rules.model.amounts import Damage
from rules.model.base import CreatureId
from rules.model.commands import MakeAttack, Tactics
from rules.refusal import Refusal
from rules.srd.enchantments import as_enchanted, with_raised_base_attack
from rules.srd.totals import iterative_bonuses, iteratives_at
from rules.srd.weapons import UNKNOWN_DICE, every_attack, is_called, kinds_of
from rules.stats import Stats
from rules.table import Rules, Table

Swing = tuple[Attack, int]  # a weapon, and its printed bonus this time


def swings(table: Table, who: CreatureId, command: MakeAttack) -> list[Swing]:
    attacker, tactics = table.stats(who), command.tactics
    routine = [
        replace(attack, touch=attack.touch or tactics.touch, ranged=attack.ranged or tactics.ranged)
        for attack in routine_for(attacker, command, table.rules)
    ]
    if tactics.charge and not (command.full or command.routine):
        routine[0] = _powerful_charge(table, attacker, routine[0], chosen=bool(command.weapon))
    if attacker.creature.effects:
        routine = [with_raised_base_attack(attacker, as_enchanted(attacker, a)) for a in routine]
    first = (routine[0], routine[0].bonuses[0])
    if not command.full:
        return [first]
    usual = [
        (attack, bonus)
        for attack in routine
        for bonus in attack.bonuses
        for _ in range(attack.count)
    ]
    # A printed routine that repeats its first bonus has counted the weapon's speed already.
    if swift := [attack for attack in routine if "speed" in attack.qualities]:
        uncounted = [each for each in swift if each.bonuses.count(each.bonuses[0]) == 1]
        return [(uncounted[0], uncounted[0].bonuses[0]), *usual] if uncounted else usual
    # Haste speeds a weapon, and a ray or a swarm is none.
    is_weapon = not (routine[0].automatic or (routine[0].ranged and routine[0].touch))
    return [first, *usual] if "extra-attack" in attacker.traits and is_weapon else usual


def _powerful_charge(table: Table, attacker: Stats, usual: Attack, *, chosen: bool) -> Attack:
    """Returns the special attack of a charge, unless the GM has `chosen` another weapon."""
    who = attacker.creature.id
    for ability in triggered_by(table, who, "charge"):
        for outcome in ability.outcomes:
            if isinstance(outcome, BeginEffect) and outcome.attacks:
                special = outcome.attacks[0]
            elif isinstance(outcome, DealDamage):
                own = (
                    each for each in every_attack(attacker.sheet) if each.name in ability.weapons
                )
                special, part = next(own, usual), outcome.parts[0]
                dice = dice_for(table, own_use(attacker, ability), who, part.amount)
                main = Damage(str(dice), part.kinds or kinds_of(special))
                special = replace(special, damage=(main, *special.damage[1:]))
            else:
                continue
            if not chosen or special.name == usual.name:
                return special
    return usual


def routine_for(attacker: Stats, command: MakeAttack, rules: Rules) -> tuple[Attack, ...]:
    sheet = attacker.sheet
    if command.routine:
        return tuple(_as_its_own(attacker, attack, rules) for attack in command.routine)
    granted = (attack for effect in attacker.creature.effects for attack in effect.attacks)
    singles: list[tuple[Attack, ...]] = [(attack,) for attack in (*sheet.attacks, *granted)]
    routines = [*sheet.full_attacks, *singles]
    if not command.full:
        routines = singles + [(attack,) for routine in sheet.full_attacks for attack in routine]
    routines += [(attack,) for attack in monk_attacks(sheet, full=command.full)]
    if not routines and not command.weapon:
        return (_as_its_own(attacker, _plain_attack(attacker, command.rolled_damage), rules),)
    wanted = command.weapon or ""
    fitting = [each for each in routines if any(is_called(hit, wanted) for hit in each)]
    # A weapon that is of the kind asked for comes before one that would have to be made so.
    if fitting:
        return min(fitting, key=lambda routine: _misfits(routine[0], command.tactics))
    names = dict.fromkeys(attack.name for routine in routines for attack in routine)
    advice = f", only {', '.join(names)}" if names else ". Type the attack: +5 1d8+3"
    raise Refusal(f"{attacker.creature.name} has no {command.weapon}{advice}.")


def _misfits(weapon: Attack, tactics: Tactics) -> tuple[bool, bool, bool]:
    """Returns the ways in which a weapon isn't what the tactics ask for, the gravest first."""
    in_melee = any((tactics.flank, tactics.charge, tactics.smite, tactics.power_attack))
    return (
        tactics.ranged and not weapon.ranged,
        tactics.touch and not weapon.touch,
        in_melee and weapon.ranged,
    )


def _plain_attack(attacker: Stats, rolled_damage: int | None) -> Attack:
    """Makes up an attack for a sheet that has none. It can deal only typed damage."""
    bab, strength = attacker.sheet.bab, attacker.sheet.modifier("str")
    bonuses = iterative_bonuses(bab + strength, iteratives_at(bab))
    if rolled_damage is None:
        return Attack("attack", bonuses, (Damage(UNKNOWN_DICE),))
    return Attack("attack", bonuses, (Damage(str(max(1, rolled_damage + strength))),))


def _as_its_own(attacker: Stats, typed: Attack, rules: Rules) -> Attack:
    """A typed melee attack brings what all of the creature's melee attacks do."""
    if typed.ranged:
        return typed
    melee = [attack.riders for attack in every_attack(attacker.sheet) if not attack.ranged]
    shared = [
        rider
        for rider in (melee[0] if melee else _riders_of_any_hit(attacker, rules))
        if isinstance(rider, UseAbility) and all(rider in riders for riders in melee)
    ]
    return replace(typed, riders=(*typed.riders, *(r for r in shared if r not in typed.riders)))


def _riders_of_any_hit(attacker: Stats, rules: Rules) -> Outcomes:
    abilities = abilities_of(attacker.creature, rules)
    return tuple(UseAbility(name) for name, each in abilities.items() if each.trigger == "hit")
