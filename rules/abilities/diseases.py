"""The worse turns that some diseases take."""

from rules.abilities.amounts import roll_amount
from rules.abilities.outcomes import resolve
from rules.functions import function
from rules.model.ability import Invoke
from rules.model.base import SCORES, CreatureId
from rules.model.events import AbilityChanged
from rules.resolution import Resolution
from rules.table import Table


@function("harming [AMOUNT]: OUTCOMES", "the first, and the rest if that dealt {amount}")
def _harming(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    needed = roll_amount(table, use, who, call.amount, "points") if call.amount else 1
    before = sum(table[who].ability_damage.values())
    resolve(table, use, who, call.outcomes[:1])
    if table.is_alive(who) and sum(table[who].ability_damage.values()) - before >= needed:
        resolve(table, use, who, call.outcomes[1:])


@function("deepen WORDS", "1 point of the {scores} damage is drain", words=SCORES)
def _deepen(table: Table, _: Resolution, who: CreatureId, call: Invoke) -> None:
    for score in (each for each in SCORES if each in call.words):
        if damage := table[who].ability_damage.get(score):
            drain = table[who].ability_drain.get(score, 0)
            table.emit(AbilityChanged(who, score, damage - 1, drain + 1))
