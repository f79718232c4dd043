"""A creature's attacks, with all that is in force counted in."""

from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from rules import energy_drain
from rules.features.unarmed import unprinted_attacks
from rules.house_rules import HOUSE_RULES
from rules.model.ability import Attack
from rules.model.commands import MakeAttack
from rules.model.state import State
from rules.srd.actions import hindrance
from rules.srd.enchantments import as_enchanted, with_raised_base_attack
from rules.srd.links import GRAPPLING, links_of
from rules.srd.precision import sneak_dice
from rules.srd.routines import swings
from rules.srd.strike import CRAMPED
from rules.srd.weapon_damage import weapon_dice
from rules.srd.weapons import situation_of
from rules.stats import Stats
from rules.table import Table
from tracker.sheets.attacks import describe_attack
from tracker.sheets.hits import hit_in_brief
from tracker.store.dice_source import TableDice
from tracker.views.creatures.facts import CardFact, Priority, fact
from tracker.views.english import with_article
from tracker.views.lines import Line, counted


def attack_facts(state: State, stats: Stats) -> Iterator[CardFact]:
    """Yields its attacks. Those that it can't make now are dimmed, and give way to the rest."""
    for each in _facts(state, stats):
        yield _dimmed(each) if hindrance(stats, "attack") else each


def _dimmed(found: CardFact) -> CardFact:
    brief = found.brief and replace(found.brief, tone="quiet")
    return replace(found, rank=Priority.BACKGROUND, brief=brief)


def _facts(state: State, stats: Stats) -> Iterator[CardFact]:
    creature, sheet = stats.creature, stats.sheet
    granted = (attack for source in stats.sources for attack in source.attacks)
    printed = (*sheet.attacks, *granted, *unprinted_attacks(sheet, full=True))
    singles = [_in_force(stats, attack) for attack in printed]
    for place, attack in enumerate(singles):
        rank = Priority.PASSIVE if place else Priority.MAIN
        full = _in_full("", [attack])
        is_thrown = attack.ranged and any(x.name == attack.name and not x.ranged for x in singles)
        brief = Line("thrown " * is_thrown + _brief(attack))
        yield CardFact(rank, brief, full, grows=False, name=attack.name)
    table = Table(state, TableDice(None), HOUSE_RULES)
    routines = [each for each in sheet.full_attacks if len(each) > 1 or each[0] not in printed]
    in_force = [[_in_force(stats, attack) for attack in routine] for routine in routines]
    if printed and "extra-attack" in stats.traits:
        replaced = 1 if routines and routines[0] == sheet.full_attacks[0] else 0
        weapon = None if sheet.attacks or sheet.full_attacks else printed[0].name
        in_force[:replaced] = [_as_swung(table, stats, weapon)]
    for place, routine in enumerate(in_force):
        found = _full_attack(routine, singles)
        found = replace(found, rank=Priority.PASSIVE) if place else found
        yield _dimmed(found) if hindrance(stats, "full-attack") else found
    if links_of(creature, *GRAPPLING):
        text = f"Grapple {stats.grapple().value:+}, attacks in it {CRAMPED:+}"
        yield CardFact(Priority.MAIN, Line(text), (), name="Grapple")
    if dice := sneak_dice(table, creature.id):
        yield fact(Priority.READY, f"Sneak attack +{dice}", name="Sneak attack")
    if sheet.drain:
        drains = f"Drains {counted(sheet.drain, 'level')}, DC {energy_drain.drain_dc(sheet)}"
        spawn = f"; spawns {with_article(sheet.spawn)}" if sheet.spawn else ""
        yield fact(Priority.READY, drains + spawn, brief=drains, name="Drains")


def _as_swung(table: Table, stats: Stats, weapon: str | None) -> list[Attack]:
    """Returns its full attack as the rules plan it, with the extra swing of haste."""
    who = stats.creature.id
    planned = swings(table, who, MakeAttack((who,), (), weapon=weapon, full=True))
    return [
        _with_modifiers(stats, replace(attack, count=1, bonuses=tuple(each.bonus for each in run)))
        for attack, run in groupby(planned, key=lambda swing: swing.attack)
    ]


def _in_force(stats: Stats, attack: Attack) -> Attack:
    return _with_modifiers(stats, with_raised_base_attack(stats, as_enchanted(stats, attack)))


def _with_modifiers(stats: Stats, attack: Attack) -> Attack:
    situation = situation_of(attack)
    bonuses = tuple(stats.attack(bonus, situation).value for bonus in attack.bonuses)
    damage = attack.damage
    if damage:
        damage = (
            replace(damage[0], amount=str(weapon_dice(stats, attack, situation))),
            *damage[1:],
        )
    return replace(attack, bonuses=bonuses, damage=damage)


def _full_attack(routine: list[Attack], singles: list[Attack]) -> CardFact:
    """Words a routine. Its brief form doesn't repeat the damage of a single attack."""
    told = {(each.name, each.damage) for each in singles}
    each_one = (
        _to_hit(each) if (each.name, each.damage) in told else _brief(each) for each in routine
    )
    brief = Line(f"Full: {', '.join(each_one)}")
    bonuses = (bonus for each in routine for bonus in each.bonuses * each.count)
    shorter = (
        f"Full: {', '.join(map(_to_hit, routine))}",
        f"Full: {'/'.join(f'{bonus:+}' for bonus in bonuses)}",
    )
    return CardFact(
        Priority.READY, brief, _in_full("Full: ", routine), False, "Full:", shorter, "full"
    )


def _to_hit(attack: Attack) -> str:
    if attack.automatic:
        return attack.name
    count = f"{attack.count} " if attack.count > 1 else ""
    touch = " touch" if attack.touch and "touch" not in attack.name else ""
    return f"{count}{attack.name} {'/'.join(f'{bonus:+}' for bonus in attack.bonuses)}{touch}"


def _brief(attack: Attack) -> str:
    return f"{_to_hit(attack)} {hit_in_brief(attack)}".strip()


def _in_full(heading: str, routine: list[Attack]) -> Iterator[Line]:
    """Yields the line for the sheet. It needs the tables of weapons, so a card never asks."""
    yield Line(heading + " and ".join(map(describe_attack, routine)))
