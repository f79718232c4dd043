"""Exact odds under the house rules, from the functions that play uses."""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from itertools import accumulate
from math import comb

from msgspec import Struct
from msgspec.structs import replace

from rules import near_death, spell_drain
from rules.abilities.lingering import expire
from rules.abilities.rehearsal import LuckyDice
from rules.dice import Dice
from rules.model.base import CreatureId
from rules.model.commands import Cast
from rules.model.creature import Creature
from rules.model.state import State
from rules.rulebook import RULES
from rules.srd.actions import pay_for_exertion
from rules.srd.checks import beats
from rules.srd.slots import keeps_spell
from rules.stats import Stats
from rules.table import Table

CERTAIN, IMPOSSIBLE = Fraction(1), Fraction(0)


def _chance_on_die(sides: int, happens: Callable[[int], bool]) -> Fraction:
    return Fraction(sum(map(happens, range(1, sides + 1))), sides)


def spells_lost(creature: Creature) -> list[Fraction]:
    """Returns the chance of losing 0, 1, 2 ... spells if the fall goes no deeper."""
    depth = creature.fall.depth if creature.fall else 0
    at_risk = near_death.spells_at_risk(creature)
    kept = _chance_on_die(10, lambda face: keeps_spell(face, depth))
    return [
        comb(at_risk, lost) * (1 - kept) ** lost * kept ** (at_risk - lost)
        for lost in range(at_risk + 1)
    ]


class CastOdds(Struct, frozen=True):
    dc: int
    drains: Fraction
    fizzles: Fraction
    tires: Fraction
    knocks_out: Fraction


def cast_odds(state: State, command: Cast) -> CastOdds:
    """Returns a dynamic caster's odds, given that the spell doesn't change the caster."""
    caster = Stats(state.creatures[command.who])
    dc, save = spell_drain.casting_dc(state.settings, command), spell_drain.fortitude(caster).value
    fails = _chance_on_die(20, lambda face: not beats(face, save, dc))
    badly = _chance_on_die(
        20, lambda face: not beats(face, save, dc) and spell_drain.tires(face + save, dc)
    )
    control_dc, control = dc + state.settings.control_offset, spell_drain.control(caster).value
    fizzles = fails * _chance_on_die(20, lambda face: face + control < control_dc)
    tires = IMPOSSIBLE if caster.immune_to("fatigue") else badly
    drains = IMPOSSIBLE if caster.immune_to("nonlethal") else fails
    faints = tires if "exhausted" in caster.conditions else IMPOSSIBLE
    spent = _after_exertion(state, caster)
    if spent.death or "unconscious" in Stats(spent).conditions:
        return CastOdds(dc, drains, fizzles, tires, CERTAIN)
    collapses = _chance_to_exceed(spell_drain.drain_dice(dc), spent.nonlethal_to_spare)
    knocks_out = faints + max(IMPOSSIBLE, drains - faints) * collapses
    return CastOdds(dc, drains, fizzles, tires, knocks_out)


def _table_rolling(state: State, *, fails: bool) -> Table:
    return Table(state, LuckyDice(lambda roll: fails and roll.key == "save"), RULES)


def _after_exertion(state: State, caster: Stats) -> Creature:
    table = _table_rolling(state, fails=True)
    if "disabled" in caster.conditions:
        pay_for_exertion(table, caster.creature.id)
    return table[caster.creature.id]


def _chance_to_exceed(dice: Dice, limit: int) -> Fraction:
    """Returns the chance that the dice sum to more than the limit."""
    ways = [1]  # of rolling each total, from 0
    for count, sides in dice.groups:
        for _ in range(count):
            below = [0, *accumulate(ways)]
            ways = [
                below[min(total, len(ways))] - below[max(0, total - sides)]
                for total in range(len(ways) + sides)
            ]
    return Fraction(sum(ways[max(0, limit + 1) :]), sum(ways))


def levels_lost(state: State, who: CreatureId) -> list[Fraction]:
    """Returns the chance of losing 0, 1, 2 ... levels, were the saves rolled as things stand now.

    Each save is played through both ways, as a lost level lowers the later saves. The sheet then
    depends only on how many were lost, so the branches merge.
    """
    alone = replace(state, creatures={who: state.creatures[who]}, fight=None)
    standing = [effect for effect in alone.creatures[who].negative_levels if effect.coming_save]
    states, chances = {0: alone}, {0: CERTAIN}
    for effect in standing:
        dc, after, chances_after = effect.origin.dc or 0, {}, defaultdict[int, Fraction](Fraction)
        for lost, before in states.items():
            passes = _save_chance(Stats(before.creatures[who]), dc)
            for extra, chance in enumerate((passes, 1 - passes)):
                table = _table_rolling(before, fails=bool(extra))
                expire(table, who, effect)
                after[lost + extra] = table.state
                chances_after[lost + extra] += chances[lost] * chance
        states, chances = after, chances_after
    return [chances[lost] for lost in range(len(standing) + 1)]


def _save_chance(stats: Stats, dc: int) -> Fraction:
    save = stats.save("fort")
    return _chance_on_die(20, lambda face: beats(face, save.value, dc)) if save else IMPOSSIBLE
