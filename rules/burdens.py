"""Energy drain by items: the negative levels of those whom they strike, and of a wrong owner."""

from collections import Counter

from rules.abilities.amounts import fixed_amount, roll_span
from rules.abilities.outcomes import resolve
from rules.energy_drain import LEVEL_LOSS, bestow
from rules.functions import function
from rules.gear.worn import in_use, words_of_owner
from rules.model.ability import Invoke
from rules.model.base import DAY, CreatureId
from rules.model.effect import Origin
from rules.model.events import EffectEnded
from rules.model.sheet import Sheet
from rules.resolution import Resolution
from rules.srd.effects import end_effect
from rules.table import Rule, Table

_BURDEN = Origin("burden")


@function("bestow NUMBER [for TIME] [: OUTCOMES]", "{amount} negative levels{for_time}")
def _bestow(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """Unlike a creature's drain, it isn't doubled, and feeds nobody but by its own outcomes."""
    by, seconds = use.origin.by, roll_span(table, use, who, call.lasts)
    origin = Origin(by=by) if seconds else Origin(LEVEL_LOSS, by, dc=use.origin.dc)
    levels = fixed_amount(table, use, who, call)
    if bestow(table, who, levels, seconds or DAY, origin, use.origin.ability):
        resolve(table, use, who, call.outcomes)


def _burdens_due(sheet: Sheet) -> Counter[str | None]:
    words = words_of_owner(sheet)
    return Counter(
        piece.name for piece in in_use(sheet) for test in piece.burdens if test.holds(words)
    )


def _settle(table: Table, who: CreatureId) -> None:
    """Gives and takes negative levels until they are just those that its gear brings."""
    if not table.is_alive(who) or not (table[who].sheet.gear or table[who].negative_levels):
        return
    is_subject = table.settings.energy_drain and not table.stats(who).immune_to("energy-drain")
    due = _burdens_due(table[who].sheet) if is_subject else Counter()
    for effect in (each for each in table[who].negative_levels if each.origin == _BURDEN):
        due[effect.source] -= 1
        if due[effect.source] < 0:
            end_effect(table, who, effect)
    for name, levels in (+due).items():
        bestow(table, who, levels, None, _BURDEN, name)


class Burdens(Rule):
    def renewed(self, table: Table, who: CreatureId, before: Sheet | None) -> None:
        _settle(table, who)

    def sheet_changed(self, table: Table, who: CreatureId) -> None:
        _settle(table, who)

    def settling(self, table: Table) -> None:
        """Gives back any negative level of an item that was lifted, as nothing overcomes one."""
        for who in {each.who for each in table.events if isinstance(each, EffectEnded)}:
            _settle(table, who)
