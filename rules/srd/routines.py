"""Which weapons an attack command swings, and how often."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.abilities.uses import abilities_of
from rules.model.ability import Attack, Outcomes, Remind, UseAbility
from rules.model.amounts import Damage
from rules.model.commands import MakeAttack
from rules.refusal import Refusal
from rules.srd.totals import iteratives_at
from rules.srd.weapons import every_attack
from rules.stats import Stats
from rules.table import Rule

Swing = tuple[Attack, int]  # a weapon, and its printed bonus this time


def swings(attacker: Stats, command: MakeAttack, rules: Sequence[Rule]) -> list[Swing]:
    routine = [
        replace(attack, touch=attack.touch or command.touch, ranged=attack.ranged or command.ranged)
        for attack in routine_for(attacker, command, rules)
    ]
    first = (routine[0], routine[0].bonuses[0])
    if not command.full:
        return [first]
    usual = [
        (attack, bonus)
        for attack in routine
        for bonus in attack.bonuses
        for _ in range(attack.count)
    ]
    # Haste speeds a weapon, and a ray is none.
    is_ray = routine[0].ranged and routine[0].touch
    return [first, *usual] if "extra-attack" in attacker.traits and not is_ray else usual


def routine_for(attacker: Stats, command: MakeAttack, rules: Sequence[Rule]) -> tuple[Attack, ...]:
    sheet = attacker.sheet
    if command.routine:
        return tuple(_as_its_own(attacker, attack, rules) for attack in command.routine)
    granted = (attack for effect in attacker.creature.effects for attack in effect.attacks)
    singles: list[tuple[Attack, ...]] = [(attack,) for attack in (*sheet.attacks, *granted)]
    routines = [*sheet.full_attacks, *singles]
    if not command.full:
        routines = singles + [(attack,) for routine in sheet.full_attacks for attack in routine]
    if not routines and not command.weapon:
        return (_as_its_own(attacker, _plain_attack(attacker, command.rolled_damage), rules),)
    wanted = (command.weapon or "").casefold()
    fitting = [each for each in routines if any(wanted in hit.name.casefold() for hit in each)]
    # A weapon that is of the kind asked for comes before one that would have to be made so.
    fitting.sort(key=lambda each: (command.ranged > each[0].ranged, command.touch > each[0].touch))
    if fitting:
        return fitting[0]
    names = dict.fromkeys(attack.name for routine in routines for attack in routine)
    advice = f", only {', '.join(names)}" if names else ". Type the attack: +5 1d8+3"
    raise Refusal(f"{attacker.creature.name} has no {command.weapon}{advice}.")


def _plain_attack(attacker: Stats, rolled_damage: int | None) -> Attack:
    """For a sheet with no attacks. Its weapon is unknown, so only typed damage can be dealt."""
    bab, strength = attacker.sheet.bab, attacker.sheet.modifier("str")
    bonuses = tuple(bab + strength - 5 * swing for swing in range(iteratives_at(bab)))
    if rolled_damage is None:
        reminder = Remind("The weapon's damage isn't on the sheet: use dmg.")
        return Attack("attack", bonuses, riders=(reminder,))
    return Attack("attack", bonuses, (Damage(str(rolled_damage + strength)),))


def _as_its_own(attacker: Stats, typed: Attack, rules: Sequence[Rule]) -> Attack:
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


def _riders_of_any_hit(attacker: Stats, rules: Sequence[Rule]) -> Outcomes:
    abilities = abilities_of(attacker.creature, rules)
    return tuple(UseAbility(name) for name, each in abilities.items() if each.trigger == "hit")
