"""The check command: a group rolls against a DC, or against another group."""

from collections.abc import Sequence

from rules.abilities.moments import remind
from rules.model.base import CreatureId
from rules.model.commands import Check
from rules.model.events import Opposed, Unaffected
from rules.srd.skills import Roller, roll, roller, situation_with, wins
from rules.table import Table

_RULED_OUT_BY = {"spot": ("blinded", "asleep"), "listen": ("deafened",)}
_SENSELESS = ("dead", "unconscious", "petrified")
_NOTICING, _SNEAKING = ("spot", "listen"), ("hide", "move silently")


def check(table: Table, command: Check) -> None:
    """All who check roll before any who oppose them, and each rolls once."""
    targets, opponents = command.targets, command.opponents
    actors = _rolls(table, targets, command.skill, opponents, command.bonus, command.dc)
    others = _rolls(table, opponents, command.opposing_skill, targets)
    if not command.opponents:
        return
    beaten = {
        who: tuple(
            other
            for other in command.opponents
            if other not in others or wins(table, side, others[other][0], total - others[other][1])
        )
        for who, (side, total) in actors.items()
    }
    for who, losers in beaten.items():
        winners = tuple(each for each in command.opponents if each not in losers)
        table.emit(Opposed(who, losers, winners))
    if not table.state.fight:
        _advise_on_surprise(table, command, beaten)


def _rolls(
    table: Table,
    group: Sequence[CreatureId],
    skill: str,
    rivals: Sequence[CreatureId],
    bonus: int = 0,
    dc: int | None = None,
) -> dict[CreatureId, tuple[Roller, int]]:
    rolls, sheets = {}, [table[rival].sheet for rival in rivals]
    for who in group:
        stats = table.stats(who)
        if set(stats.conditions).isdisjoint((*_SENSELESS, *_RULED_OUT_BY.get(skill, ()))):
            remind(table, who, "check", situation_with(skill))
            side = roller(stats, skill, sheets).plus("circumstances", bonus)
            rolls[who] = side, roll(table, side, dc)
        else:
            table.emit(Unaffected(who, roller(stats, skill).purpose, "unable"))
    return rolls


def _advise_on_surprise(
    table: Table, command: Check, beaten: dict[CreatureId, tuple[CreatureId, ...]]
) -> None:
    """Those who sneak are aware, and so is anyone who notices one of them."""
    if command.skill in _NOTICING and command.opposing_skill in _SNEAKING:
        unaware = [who for who in command.targets if not beaten.get(who)]
    elif command.skill in _SNEAKING and command.opposing_skill in _NOTICING:
        unaware = [
            who
            for who in command.opponents
            if all(who in beaten.get(sneak, ()) for sneak in command.targets)
        ]
    else:
        return
    if not unaware:
        table.tell("no-surprise")
        return
    table.tell(
        "aware", *(each.id for each in table.creatures if not each.death and each.id not in unaware)
    )
