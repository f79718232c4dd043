"""What a body doesn't allow: a weapon of its other form, a spent supply, a full gizzard."""

from rules.abilities import uses
from rules.abilities.amounts import fixed_amount, user_of
from rules.abilities.outcomes import resolve
from rules.functions import function
from rules.model.ability import Invoke
from rules.model.base import SIZES, CreatureId
from rules.resolution import Resolution
from rules.srd.links import link_to
from rules.table import Table

_BULK_OF_A_SIZE = 4  # creatures of the next size down


@function("refuse WORDS", "it can't {words}")
def _refuse(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """Refuses the command that set the ability off. The words say what the user can't do."""
    table.object_to(f"{table[user_of(table, use) or who].name} can't {', '.join(call.words)}.")


@function("draw-on WORDS", "takes a use of {words}")
def _draw_on(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    user = table[user_of(table, use) or who]
    own = uses.abilities_of(user, table.rules)
    for supply in (own[name] for name in call.words if name in own):
        if reason := uses.bar_to_use(table.state, user, supply):
            table.object_to(reason)
        uses.spend(table, user.id, supply)


@function("volley NUMBER: OUTCOMES", "{amount} times, shared among the targets")
def _volley(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """Those named first get any that are left over."""
    place = use.rolled[id(call)] = use.rolled.get(id(call), -1) + 1
    for _ in range(place, fixed_amount(table, use, who, call), use.targets_named):
        if table.is_alive(who):
            resolve(table, use, who, call.outcomes)


@function("room-for NUMBER WORD", "has room for {amount} {words} creatures", words=SIZES)
def _room_for(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    by = user_of(table, use) or who
    inside = {who, *(each.id for each in table.creatures if link_to(each, by, "swallowed"))}
    room = fixed_amount(table, use, who, call) * _BULK_OF_A_SIZE ** SIZES.index(call.words[0])
    if sum(_BULK_OF_A_SIZE ** table.stats(each).size for each in inside) > room:
        table.object_to(f"{table[by].name} has no room for {table[who].name}.")
