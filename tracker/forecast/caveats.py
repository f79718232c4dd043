"""What a forecast leaves out or has to guess, so that the GM can judge it."""

from collections import defaultdict

from msgspec import Struct

from rules.abilities.filters import on_one_side
from rules.abilities.kinds import is_a_choice
from rules.abilities.uses import abilities_of
from rules.model.ability import Ability
from rules.model.creature import Creature
from rules.rulebook import RULES
from rules.sightings import without_number
from rules.stats import Stats
from tracker.forecast.fighters import Fighters
from tracker.forecast.moves import weapons_of
from tracker.forecast.scenario import Scenario, each_fight, fighters_of
from tracker.forecast.spells import bears_on_a_fight, named_spells
from tracker.forecast.standing import Standing
from tracker.forecast.support import useful_boosts


class Caveats(Struct, tag=True):
    unarmed: list[str] = []  # who has no attack on the sheet
    harmless: list[str] = []  # who has one, and can hurt no enemy
    guessed: list[str] = []  # casters whose spells aren't named
    traps: list[str] = []  # which are left out
    unused: dict[str, list[str]] = {}  # abilities and spells, by whose they are

    @property
    def is_sound(self) -> bool:
        return not self.unarmed


def caveats_of(scenario: Scenario, fighters: Fighters) -> Caveats:
    """Notes what a forecast leaves out. Of several fights, only what holds for all is noted."""
    sheets: dict[str, Creature] = {}
    harmful, helpful = defaultdict[str, set[str]](set), defaultdict[str, set[str]](set)
    for living in map(fighters_of, each_fight(scenario)):
        for creature in living:
            name = creature.name if creature.side == "party" else without_number(creature.name)
            harms, helps = _moves_of_use(creature, living, fighters)
            sheets[name] = creature
            harmful[name] |= harms
            helpful[name] |= helps
    everyone = (each for fight in each_fight(scenario) for each in fighters_of(fight))
    traps = dict.fromkeys(each.sheet.name for each in everyone if each.sheet.trap)
    found = Caveats(guessed=list(scenario.guessed), traps=list(traps))
    for name, creature in sheets.items():
        used = harmful[name] | helpful[name]
        if not used:
            armed = any(each.damage or each.riders for each in weapons_of(Stats(creature)))
            (found.harmless if armed or creature.sheet.magic else found.unarmed).append(name)
        own = (each.name for each in abilities_of(creature, RULES).values() if _is_chosen(each))
        spells = () if name in scenario.guessed else named_spells(creature.sheet)
        others = (each for each in dict.fromkeys((*own, *spells)) if each not in used)
        if unused := list(filter(bears_on_a_fight, others)):
            found.unused[name] = unused
    return found


def _is_chosen(ability: Ability) -> bool:
    """Tells whether a creature must choose to use it. The rules set off the others."""
    return ability.trigger in ("use", "smite", "charge", "pin") and is_a_choice(ability)


def _moves_of_use(
    creature: Creature, living: list[Creature], fighters: Fighters
) -> tuple[set[str], set[str]]:
    """Names its moves that can harm an enemy, and then the others that it uses."""
    fighter = fighters.of(creature)
    others = [each for each in living if each is not creature]
    enemies = tuple(fighters.of(each) for each in others if not on_one_side(each, creature))
    friends = (fighter, *(fighters.of(each) for each in others if on_one_side(each, creature)))
    rankings = (fighter.best_against(((each, Standing.ABLE),)) for each in enemies)
    in_a_hold = (move for move in fighter.moves if move.calls("swallow") or move.calls("rake"))
    helpful = useful_boosts(friends, enemies) if enemies else set()
    helpful.update(move.name for move in (*fighter.cures, *in_a_hold))
    return {move.name for ranking in rankings for _, move in ranking}, helpful
