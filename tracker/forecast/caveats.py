"""What a forecast leaves out or has to guess, so that the GM can judge it."""

from msgspec import Struct

from rules.abilities.uses import abilities_of
from rules.model.creature import Creature
from rules.rulebook import RULES
from rules.sightings import without_number
from rules.stats import Stats
from tracker.forecast.moves import has_open_slots, named_spells, weapons_of
from tracker.forecast.scenario import Scenario, line_up
from tracker.forecast.worth import Fighters

# A creature must choose to use these. The rules set off the others.
_CHOSEN = ("use", "smite", "charge", "pin")


class Caveats(Struct, tag=True):
    unarmed: list[str] = []  # who has no attack on the sheet
    harmless: list[str] = []  # who has one, and can hurt no enemy
    guessed: list[str] = []  # casters whose spells aren't named
    unused: dict[str, list[str]] = {}  # abilities and spells, by whose they are

    @property
    def is_sound(self) -> bool:
        return not self.unarmed


def caveats_of(scenario: Scenario, fighters: Fighters) -> Caveats:
    living = [each for each in line_up(scenario).creatures.values() if not each.death]
    found = Caveats()
    for creature in living:
        name = creature.name if creature.side == "party" else without_number(creature.name)
        harmful, helpful = _moves_of_use(creature, living, fighters)
        armed = any(each.damage or each.riders for each in weapons_of(Stats(creature)))
        if not armed and (creature.side == "party" or not harmful):
            _note(found.unarmed, name)
        elif not harmful:
            _note(found.harmless, name)
        if has_open_slots(creature):
            _note(found.guessed, name)
        own = abilities_of(creature, RULES).values()
        for each in (*(a.name for a in own if a.trigger in _CHOSEN), *named_spells(creature)):
            if each not in harmful | helpful:
                _note(found.unused.setdefault(name, []), each)
    return found


def _note(names: list[str], name: str) -> None:
    if name not in names:
        names.append(name)


def _moves_of_use(
    creature: Creature, living: list[Creature], fighters: Fighters
) -> tuple[set[str], set[str]]:
    """The names of those that can harm one of its enemies, and of those that cure."""
    fighter = fighters.of(creature)
    enemies = {
        fighters.of(each) for each in living if (each.side == "foe") != (creature.side == "foe")
    }
    harmful = {
        move.name
        for enemy in enemies
        for move, worth in zip(fighter.moves, fighter.worths_against(enemy), strict=True)
        if worth.in_all > 0
    }
    return harmful, {move.name for move in fighter.cures}
