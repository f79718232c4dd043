"""Items that act by themselves for as long as they have charges."""

from collections.abc import Iterator

from rules.abilities import uses
from rules.abilities.filters import fits
from rules.model.ability import Ability, Invoke
from rules.model.base import CreatureId
from rules.model.events import Topic
from rules.refusal import Refusal
from rules.resolution import Resolution
from rules.table import Table

ABSORBS = "absorbs"


def by_itself(_: Table, use: Resolution, __: CreatureId, ___: Invoke) -> None:
    raise Refusal(f"{use.origin.ability.capitalize()} works by itself, and takes no command.")


def wards_of(table: Table, who: CreatureId, name: str) -> Iterator[tuple[Ability, Invoke, int]]:
    """Yields each of a creature's wards of one sort that has charges, with how many."""
    for ward in uses.triggered_by(table, who, "always") if table[who].sheet.gear else ():
        left = uses.uses_left(table.state, table[who], ward)
        for call in ward.outcomes:
            is_ready = left != 0 and isinstance(call, Invoke) and call.function == name
            if is_ready and fits(table, Resolution(), who, ward.affects):
                assert isinstance(call, Invoke)
                yield ward, call, left or 0


def absorbed(table: Table, who: CreatureId, topic: Topic, *threats: str) -> bool:
    """Spends one charge of a ward against any of these threats, if the creature has one."""
    for ward, call, _ in wards_of(table, who, ABSORBS):
        if not set(call.words).isdisjoint(threats):
            absorb(table, who, ward, topic, 1)
            return True
    return False


def absorb(table: Table, who: CreatureId, ward: Ability, topic: Topic, charges: int) -> None:
    table.tell(topic, who, text=ward.name.partition(":")[0], figures=(charges,))
    if charges:
        uses.spend(table, who, ward, charges)
