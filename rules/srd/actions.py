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
    """It costs the disabled 1 hp afterwards."""
    require_able(table, who)
    before = table.stats(who)
    yield
    if "disabled" in before.conditions and not table[who].death:
        # An act that healed doesn't set the bleeding off again.
        pay_for_exertion(table, who, wounds=table[who].hp <= before.creature.hp)


def pay_for_exertion(table: Table, who: CreatureId, *, wounds: bool = True) -> None:
    break_rest(table, who)
    absorbed = spend_temp_hp(table, who, 1)
    working = "from temporary hp" if absorbed else ""
    lose_hp(table, who, 1 - absorbed, "exertion", dealt=1, working=working, wounds=wounds)


def exert(table: Table, command: Exert) -> None:
    with strenuous_act(table, command.who):
        table.remark(f"{table[command.who].name} makes a strenuous effort.")
