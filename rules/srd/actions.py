"""Who can act, and what a strenuous act costs the disabled."""

from collections.abc import Iterator
from contextlib import contextmanager

from rules.model.commands import Exert
from rules.model.creature import CreatureId
from rules.refusal import Refusal
from rules.srd.conditions import CONDITIONS
from rules.srd.effects import spend_temp_hp
from rules.srd.hit_points import break_rest, lose_hp
from rules.table import Table


def require_able(table: Table, who: CreatureId) -> None:
    for name in table.stats(who).conditions:
        if name in CONDITIONS and CONDITIONS[name].no_actions:
            raise Refusal(f"{table[who].name} is {name} and can't act.")


@contextmanager
def strenuous_act(table: Table, who: CreatureId) -> Iterator[None]:
    """It costs the disabled 1 hp afterwards, unless the act itself got them out of that."""
    require_able(table, who)
    disabled = "disabled" in table.stats(who).conditions
    yield
    if disabled and "disabled" in table.stats(who).conditions:
        break_rest(table, who)
        absorbed = spend_temp_hp(table, who, 1)
        lose_hp(
            table,
            who,
            1 - absorbed,
            "exertion",
            dealt=1,
            working="from temporary hp" if absorbed else "",
        )


def exert(table: Table, command: Exert) -> None:
    with strenuous_act(table, command.who):
        table.remark(f"{table[command.who].name} makes a strenuous effort.")
