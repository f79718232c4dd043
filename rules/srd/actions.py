"""Who can act, and what a strenuous act costs the disabled."""

from collections.abc import Iterator
from contextlib import contextmanager

from rules.model.ability import Action
from rules.model.base import CreatureId
from rules.model.commands import Exert
from rules.model.events import Adjustment
from rules.srd.conditions import CONDITIONS
from rules.srd.effects import spend_temp_hp
from rules.srd.hit_points import break_rest, lose_hp
from rules.stats import Stats
from rules.table import Table

ACTION_NAMES: dict[Action, str] = {
    "attack": "attack",
    "full-attack": "make a full attack or both move and act",
    "cast": "cast",
    "use": "use an ability",
}


def hindrance(stats: Stats, action: Action | None = None) -> str | None:
    """Returns why a creature can't take that action, or any at all."""
    wanted, name = {action, "attack"} if action == "full-attack" else {action}, stats.creature.name
    for condition in stats.conditions:
        if (known := CONDITIONS.get(condition)) and known.no_actions:
            return f"{name} is {condition} and can't act."
        if known and action and not wanted.isdisjoint(known.forbids):
            return f"{name} is {condition} and can't {ACTION_NAMES[action]}."
    for effect in stats.creature.effects:
        if action and not wanted.isdisjoint(effect.forbids):
            return f"{name} can't {ACTION_NAMES[action]} because of {effect.name}."
    return None


def require_able(table: Table, who: CreatureId, action: Action | None = None) -> None:
    if reason := hindrance(table.stats(who), action):
        table.object_to(reason)


@contextmanager
def strenuous_act(table: Table, who: CreatureId, action: Action | None = None) -> Iterator[None]:
    """Wraps an act that the creature must be able to take, and that costs the disabled 1 hp."""
    require_able(table, who, action)
    before = table.stats(who)
    yield
    if "disabled" in before.conditions and not table[who].death:
        # An act that healed doesn't set the bleeding off again.
        pay_for_exertion(table, who, wounds=table[who].hp <= before.creature.hp)


def pay_for_exertion(table: Table, who: CreatureId, *, wounds: bool = True) -> None:
    break_rest(table, who)
    absorbed = spend_temp_hp(table, who, 1)
    working = (Adjustment("temp-hp", absorbed),) if absorbed else ()
    lose_hp(table, who, 1 - absorbed, "exertion", dealt=1, working=working, wounds=wounds)


def exert(table: Table, command: Exert) -> None:
    with strenuous_act(table, command.who):
        table.tell("exerts", command.who)
