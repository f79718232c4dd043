"""A golem's spirit that strains to break free, and the wounds that an inevitable can't mend."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.abilities.outcomes import resolve
from rules.functions import function
from rules.model.ability import Invoke
from rules.model.base import ROUND, CreatureId
from rules.model.creature import Creature
from rules.model.effect import Effect
from rules.model.events import Cause, EffectChanged, Working
from rules.resolution import Resolution
from rules.srd.checks import chance
from rules.srd.defences import Blow
from rules.srd.effects import begin_effect, end_effect
from rules.stats import stats_of
from rules.table import HealingKind, Rule, Table

_SCARS = "chaotic wounds"
_TIME_TO_SETTLE = 11 * ROUND  # the round of the roll, and then a minute's rest


def _tally(creature: Creature, name: str) -> Effect | None:
    return next((each for each in creature.effects if each.name == name), None)


def _add_to_tally(
    table: Table, who: CreatureId, name: str, points: int, seconds: int | None = None
) -> int:
    """Keeps a count as the points of a secret effect, and returns what it has come to."""
    if earlier := _tally(table[who], name):
        points += earlier.points or 0
        ends = table.after(seconds) if seconds else None
        table.emit(EffectChanged(who, replace(earlier, points=points, ends=ends)))
    else:
        begin_effect(table, who, Effect(name, secret=True, points=points), seconds)
    return points


@function("growing-chance: OUTCOMES", "on a chance that grows by 1% each round")
def _growing_chance(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    name = f"chance of {use.origin.ability or 'it'}"
    percent = min(100, _add_to_tally(table, who, name, 1, _TIME_TO_SETTLE))
    if chance(table, who, "chance", percent, f"the {name}"):
        resolve(table, use, who, call.outcomes)


class ChaoticWounds(Rule):
    def meets_blows(self, table: Table, who: CreatureId, blows: Sequence[Blow]) -> Sequence[Blow]:
        if "scarred-by-chaos" in table[who].sheet.traits:
            of_weapons = (each for each in blows if "spell" not in each.kinds)
            if dealt := sum(each.amount for each in of_weapons if "chaotic" in each.kinds):
                _add_to_tally(table, who, _SCARS, dealt)
        return blows

    def limit_healing(
        self, creature: Creature, amount: int, kind: HealingKind
    ) -> tuple[int, Working]:
        if kind == "natural" and (scars := _tally(creature, _SCARS)):
            other_wounds = stats_of(creature).max_hp - creature.hp - (scars.points or 0)
            amount = max(0, min(amount, other_wounds))
        return amount, ()

    def rallied(self, table: Table, who: CreatureId, cause: Cause | None = None) -> None:
        """Repairs, or temporary hit points that took the blow, leave less to count."""
        if scars := _tally(table[who], _SCARS):
            if (missing := table.stats(who).max_hp - table[who].hp) <= 0:
                end_effect(table, who, scars)
            elif missing < (scars.points or 0):
                table.emit(EffectChanged(who, replace(scars, points=missing)))

    def wounded(self, table: Table, who: CreatureId) -> None:
        self.rallied(table, who)
