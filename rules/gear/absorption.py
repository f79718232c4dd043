"""Items that take a spell or its damage in their owner's place."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.abilities.amounts import fixed_amount
from rules.abilities.gate import passes_defences
from rules.abilities.tree import threats_in, walk
from rules.functions import function
from rules.gear.wards import ABSORBS, absorb, absorbed, by_itself, wards_of
from rules.gear.worn import item_features
from rules.model.ability import Ability, Cure
from rules.model.base import CreatureId
from rules.resolution import Resolution
from rules.spells.barriers import is_targeted
from rules.srd.defences import Blow
from rules.table import Rule, Table

_ABSORBS_SPELLS, _SOAKS = "absorbs-spells", "soaks"

function(f"{ABSORBS} WORDS", "absorbs one attack of {words} for each charge")(by_itself)
function(f"{_ABSORBS_SPELLS} NUMBER", "absorbs spells of up to level {amount}")(by_itself)
function(f"{_SOAKS} WORDS", "takes the damage of {words}, for a charge a point")(by_itself)


def _threats_of(ability: Ability) -> set[str]:
    outcomes = tuple(walk(ability.outcomes))
    energies = (each.energy or "" for each in outcomes if isinstance(each, Cure))
    return {ability.name, *ability.tags, *threats_in(outcomes), *energies}


def _remind(table: Table, who: CreatureId, threats: set[str]) -> None:
    """Tells the GM what an item leaves to them when such a threat reaches its owner."""
    for feature in item_features(table[who].sheet):
        for each in feature.reminders:
            if each.trigger == "incoming" and each.when and threats.intersection(each.when.against):
                table.tell("left-to-gm", who, text=f"{each.name}: {each.text}")


class Absorption(Rule):
    def stops_ability(
        self, table: Table, use: Resolution, who: CreatureId, ability: Ability
    ) -> bool:
        if not table[who].sheet.gear or use.willing or use.origin.by == who:
            return False
        level, threats = use.origin.spell_level, _threats_of(ability)
        _remind(table, who, threats if level is None else {*threats, "spell"})
        is_aimed_at_it = (ability.aim and ability.aim.ranged) or (
            is_targeted(use, ability) and use.targets_named == 1
        )
        for ward, call, left in wards_of(table, who, _ABSORBS_SPELLS) if is_aimed_at_it else ():
            if level is not None and level <= min(left, fixed_amount(table, use, who, call)):
                absorb(table, who, ward, "ward-absorbs", level)
                return True
        if all(threats.isdisjoint(call.words) for _, call, _ in wards_of(table, who, ABSORBS)):
            return False
        # What its other defences stop costs no charge.
        return not passes_defences(table, use, who, ability) or absorbed(
            table, who, "ward-absorbs", *threats
        )

    def meets_blows(self, table: Table, who: CreatureId, blows: Sequence[Blow]) -> Sequence[Blow]:
        for ward, call, left in wards_of(table, who, _SOAKS):
            through, taken = [], 0
            for blow in blows:
                is_met = not set(call.words).isdisjoint((*blow.kinds, table.deed))
                share = min(blow.amount, left - taken) if is_met else 0
                taken += share
                if share < blow.amount or not share:
                    through.append(replace(blow, amount=blow.amount - share))
            if taken:
                absorb(table, who, ward, "ward-soaks", taken)
            blows = through
        return blows
