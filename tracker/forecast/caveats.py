"""What a forecast leaves out or has to guess, so that the GM can judge it."""

from msgspec import Struct

from rules.abilities.filters import on_one_side
from rules.abilities.uses import abilities_of
from rules.model.creature import Creature
from rules.rulebook import RULES
from rules.sightings import without_number
from rules.stats import Stats
from tracker.forecast.fighters import Fighters
from tracker.forecast.moves import weapons_of
from tracker.forecast.scenario import Scenario, starting_state
from tracker.forecast.spells import has_unnamed_spells, named_spells
from tracker.forecast.standing import Standing
from tracker.forecast.support import useful_boosts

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
    living = [each for each in starting_state(scenario).creatures.values() if not each.death]
    found = Caveats()
    for creature in living:
        name = creature.name if creature.side == "party" else without_number(creature.name)
        harmful, others = _moves_of_use(creature, living, fighters)
        armed = any(each.damage or each.riders for each in weapons_of(Stats(creature)))
        if not (armed or harmful or others or creature.sheet.magic):
            _note(found.unarmed, name)
        elif not (harmful or others):
            _note(found.harmless, name)
        if has_unnamed_spells(creature.sheet):
            _note(found.guessed, name)
        own = abilities_of(creature, RULES).values()
        for each in (*(a.name for a in own if a.trigger in _CHOSEN), *named_spells(creature.sheet)):
            if each not in harmful | others:
                _note(found.unused.setdefault(name, []), each)
    return found


def _note(names: list[str], name: str) -> None:
    if name not in names:
        names.append(name)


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
