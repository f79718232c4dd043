"""Magic that spoils what a creature carries."""

from rules.abilities.items import count_of, items_of, restock
from rules.functions import function
from rules.model.ability import Invoke
from rules.model.base import CreatureId
from rules.model.events import Unaffected
from rules.resolution import Resolution
from rules.srd.checks import save_with
from rules.stacking import total_of
from rules.table import Table

_ITEM_SAVE = 2  # before half of a magic item's caster level


@function("spoil WORDS", "ruins each {words} that fails a Will save")
def _spoil(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """The words are tags or names. A thing has its bearer's save, or its own if that is better."""
    things = items_of(table[who].sheet).values()
    at_risk = [each for each in things if not {each.name, *each.tags}.isdisjoint(call.words)]
    if not any(map(count_of, at_risk)):
        table.emit(Unaffected(who, use.origin.ability, "not-subject"))
    for item in at_risk:
        own = total_of(item.name, _ITEM_SAVE + item.level // 2) if item.level else None
        saves = filter(None, (table.stats(who).save("will", use.origin.tags), own))
        bonus = max(saves, key=lambda each: each.value, default=None)
        reason, dc = f"the loss of its {item.name}", use.origin.dc or 0
        doses = range(count_of(item))
        if lost := sum(not save_with(table, who, "will", bonus, dc, reason) for _ in doses):
            restock(table, who, item, -lost)
