"""Which weapons an attack command swings, and how often."""

from itertools import cycle

from msgspec.structs import replace

from rules.abilities.amounts import dice_for
from rules.abilities.uses import abilities_of, own_use, triggered_by
from rules.features.unarmed import is_a_flurry, is_trained_unarmed, monk_attacks, unarmed_strike
from rules.gear.wielding import attacks_on_request, needs_reloading
from rules.kept import kept
from rules.model.ability import Attack, BeginEffect, DealDamage, Outcomes, UseAbility
from rules.model.amounts import Damage
from rules.model.base import CreatureId
from rules.model.commands import MakeAttack
from rules.model.tactics import Swing, Tactics
from rules.refusal import Refusal
from rules.srd.attack_words import melee_reason, ranged_reason, suits_a_dive
from rules.srd.enchantments import as_enchanted, one_by_one, with_raised_base_attack
from rules.srd.strike import PLAIN
from rules.srd.totals import iterative_bonuses, iteratives_at
from rules.srd.weapons import (
    UNKNOWN_DICE,
    every_attack,
    is_called,
    is_one_of,
    kinds_of,
    less_one,
    paired,
    regripped,
    situation_of,
    weapons_dropped,
)
from rules.stats import Stats
from rules.table import Rules, Table


def swings(table: Table, who: CreatureId, command: MakeAttack) -> list[Swing]:
    attacker = table.stats(who)
    if "charge" in command.tactics and not (command.full or command.routine):
        usual = routine_for(attacker, command, table.rules)[0]
        special = _powerful_charge(table, attacker, usual, chosen=bool(command.weapon))
        return _swings(attacker, command, table.rules, (special,))
    if command.routine or command.tactics != PLAIN or command.rolled_damage is not None:
        return _swings(attacker, command, table.rules)
    return list(
        _usual_swings(attacker, command.weapon, command.off_hand, command.full, table.rules)
    )


@kept
def _usual_swings(
    attacker: Stats, weapon: str | None, off_hand: str | None, full: bool, rules: Rules
) -> list[Swing]:
    return _swings(attacker, MakeAttack((), (), (), weapon, off_hand, full), rules)


def _swings(
    attacker: Stats, command: MakeAttack, rules: Rules, instead: tuple[Attack, ...] = ()
) -> list[Swing]:
    tactics, routine = command.tactics, list(instead or routine_for(attacker, command, rules))
    routine = [_as_held(attacker, each, tactics) for each in _usable(attacker, routine, tactics)]
    if attacker.creature.effects:
        routine = [each for attack in routine for each in one_by_one(attacker, attack)]
    if not command.full:
        return [Swing(routine[0], routine[0].bonuses[0])]
    for name in weapons_dropped(attacker.creature):
        if sum(each.count for each in routine if is_one_of(each, name)) > 1:
            routine = less_one(routine, name)
    words: tuple[str, ...] = ("full",)
    off_hand: list[Swing] = []
    # A routine that prints both weapons has their penalties in it.
    names = command.off_hand.split(" and ") if command.off_hand else []
    if not all(any(is_called(each, name) for each in routine[1:]) for name in names):
        first, *others = (
            _as_held(attacker, _single(attacker, command, name, rules), tactics)
            for name in (command.weapon, *names)
        )
        if all(map(is_a_flurry, (first, *others))):
            routine = _by_turns(first, *others)
        else:
            first, others[0] = paired(attacker.sheet, first, others[0])
            words += ("light-off-hand",) * all(x.grip in ("light", "unarmed") for x in others)
            off_hand = [x for each in others for x in _off_hand_swings(attacker, each, words)]
            routine, words = [first], (*words, "main-hand")
    usual = [
        Swing(attack, bonus, words)
        for attack in routine
        for bonus in attack.bonuses
        for _ in range(attack.count)
    ]
    more = attacker.total("extra_attacks", situation_of(routine[0]).plus(*words, *tactics.words))
    return [*_hastened(attacker, usual), *usual[:1] * more, *usual, *off_hand]


def _by_turns(*flurries: Attack) -> list[Attack]:
    """Deals the swings of one flurry out to its weapons, each in turn."""
    turns = zip(cycle(flurries), range(min(len(each.bonuses) for each in flurries)))
    return [replace(weapon, bonuses=(weapon.bonuses[swing],)) for weapon, swing in turns]


def _usable(attacker: Stats, routine: list[Attack], tactics: Tactics) -> list[Attack]:
    """Leaves out the weapons that an effect bars, as hovering does a wing."""
    if not attacker.all_modifiers("no-weapon"):
        return routine
    situations = {each.name: situation_of(each).plus(*tactics.words) for each in routine}
    usable = [each for each in routine if not attacker.has("no-weapon", situations[each.name])]
    if not usable:
        raise Refusal(f"{attacker.creature.name} can't attack with its {routine[0].name} now.")
    return usable


def _as_held(attacker: Stats, attack: Attack, tactics: Tactics) -> Attack:
    if tactics.words:
        touch, ranged = attack.touch or "touch" in tactics, attack.ranged or "ranged" in tactics
        attack = replace(attack, touch=touch, ranged=ranged)
    if "two-handed" in tactics and attack.grip in ("one-handed", None) and not attack.one_hand_only:
        attack = regripped(attacker.sheet, replace(attack, grip="one-handed"), "two-handed")
    if attacker.creature.effects:
        attack = with_raised_base_attack(attacker, as_enchanted(attacker, attack))
    return attack


def _single(attacker: Stats, command: MakeAttack, weapon: str | None, rules: Rules) -> Attack:
    """Returns a weapon as it is swung by itself, with its later swings if the sheet has them."""
    alone = replace(command, weapon=weapon, off_hand=None)
    routine = routine_for(attacker, alone, rules)
    return (
        routine[0]
        if len(routine) == 1
        else routine_for(attacker, replace(alone, full=False), rules)[0]
    )


def _off_hand_swings(attacker: Stats, weapon: Attack, words: tuple[str, ...]) -> list[Swing]:
    if weapon.damage and not (weapon.grip == "unarmed" and is_trained_unarmed(attacker.sheet)):
        weapon = regripped(attacker.sheet, weapon, "off-hand")
    bonuses = iterative_bonuses(weapon.bonuses[0], 1 + attacker.total("off_hand_attacks"))
    return [Swing(weapon, bonus, (*words, "off-hand")) for bonus in bonuses]


def _hastened(attacker: Stats, usual: list[Swing]) -> list[Swing]:
    """Returns the one more swing that haste or a weapon of speed gives."""
    # A printed routine that repeats its first bonus has counted the weapon's speed already.
    if swift := [each for each in usual if "speed" in each.attack.qualities]:
        return [each for each in swift if each.attack.bonuses.count(each.attack.bonuses[0]) == 1][
            :1
        ]
    first = usual[0].attack  # Haste speeds a weapon, and a ray or a swarm is none.
    is_weapon = not (first.automatic or (first.ranged and first.touch))
    is_hasted = is_weapon and "extra-attack" in attacker.traits
    return usual[:1] if is_hasted and not needs_reloading(attacker.sheet, first) else []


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
    granted = (attack for source in attacker.sources for attack in source.attacks)
    singles: list[tuple[Attack, ...]] = [(attack,) for attack in (*sheet.attacks, *granted)]
    routines = [*sheet.full_attacks, *singles]
    if not command.full:
        routines = singles + [(attack,) for routine in sheet.full_attacks for attack in routine]
    routines += [(attack,) for attack in monk_attacks(sheet, full=command.full)]
    if not routines and not command.weapon:
        return (_as_its_own(attacker, _plain_attack(attacker, command.rolled_damage), rules),)
    wanted = command.weapon or ""
    fitting = [each for each in routines if any(is_called(hit, wanted) for hit in each)]
    if not fitting and wanted.casefold().startswith("unarmed"):  # Anyone has bare hands.
        fitting = [(unarmed_strike(sheet),)]
    fitting = fitting or [(attack,) for attack in attacks_on_request(sheet, wanted)]
    # A weapon that is of the kind asked for comes before one that would have to be made so.
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        return min(fitting, key=lambda routine: _misfits(routine[0], command.tactics))
    names = dict.fromkeys(attack.name for routine in routines for attack in routine)
    advice = f", only {', '.join(names)}" if names else ". Type the attack: +5 1d8+3"
    raise Refusal(f"{attacker.creature.name} has no {command.weapon}{advice}.")


def _misfits(weapon: Attack, tactics: Tactics) -> tuple[bool, bool, bool]:
    """Returns the ways in which a weapon isn't what the tactics ask for, the gravest first."""
    return (
        not weapon.ranged and ("ranged" in tactics or bool(ranged_reason(tactics))),
        not weapon.touch and "touch" in tactics,
        (weapon.ranged and bool(melee_reason(tactics))) or not suits_a_dive(weapon, tactics),
    )


def _plain_attack(attacker: Stats, rolled_damage: int | None) -> Attack:
    """Makes up an attack for a sheet that has none. It can deal only typed damage."""
    bab, strength = attacker.sheet.bab, attacker.sheet.modifier("str")
    bonuses = iterative_bonuses(bab + strength, iteratives_at(bab))
    if rolled_damage is None:
        return Attack("attack", bonuses, (Damage(UNKNOWN_DICE),))
    return Attack("attack", bonuses, (Damage(str(max(1, rolled_damage + strength))),))


def _as_its_own(attacker: Stats, typed: Attack, rules: Rules) -> Attack:
    """Gives a typed melee attack what rides on all of the creature's melee attacks."""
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
