"""Rolls against a number: saves, checks and percentile chances."""

from collections.abc import Collection

from msgspec import Struct

from rules.dice import D20, D100
from rules.model.announced import Announced
from rules.model.base import SAVE_NAMES, CreatureId, Save
from rules.model.events import EffectEnded, Rolled
from rules.stacking import Total
from rules.table import Table

_D20_TEXT = str(D20)


class D20Roll(Struct, frozen=True):
    total: int
    passed: bool
    face: int | None  # None if only the total was announced
    announced: Announced | None = None


def beats(face: int, bonus: int, target: int) -> bool:
    """Tells whether a save or an attack succeeds. A natural 1 fails, and a natural 20 passes."""
    return face == 20 or (face != 1 and face + bonus >= target)


def roll_d20(
    table: Table,
    who: CreatureId | None,
    key: str,
    purpose: str,
    bonus: Total,
    target: int | None,
    *,
    naturals: bool = False,
    save: Save | None = None,
    threat: str = "",
) -> D20Roll:
    """Rolls and logs a d20.

    With `naturals`, a 1 fails and a 20 passes. An announced total gets no bonus.
    """
    added = bonus.value
    given = table.throw_d20(who, key, purpose, added, target)
    face: int | None
    faces: tuple[int, ...] = ()
    steps: tuple[tuple[str, int], ...] = ()
    if isinstance(given, Announced):
        announced, face = given, given.natural
        total = given.total if face is None else face + added
        if given.passes is not None:  # It counts as the nearest total with that result.
            total = (target or 0) - (not given.passes)
    else:
        announced, face, faces = None, given, (given,)
        total = given + added
        steps = tuple([(x.label, x.amount) for x in bonus.steps if x.amount and not x.left_out])
    passed = None if target is None else total >= target
    if naturals and target is not None and face in (1, 20):
        passed = face == 20
    table.emit(
        Rolled(who, key, purpose, _D20_TEXT, faces, steps, target, passed, announced, save, threat)
    )
    if who in table.state.creatures and who is not None:
        use_up_bonuses(table, who, bonus)
    return D20Roll(total, bool(passed), face, announced)


def use_up_bonuses(table: Table, who: CreatureId, total: Total) -> None:
    """Ends each effect that lasts `until used` and has counted in this total."""
    for effect in table[who].effects:
        if "used" in effect.ends_on and any(
            step.effect == effect and not step.left_out for step in total.steps
        ):
            table.emit(EffectEnded(who, effect.id))


def save_with(
    table: Table, who: CreatureId, save: Save, bonus: Total | None, dc: int, reason: str = ""
) -> bool:
    if bonus is None:
        table.tell("no-save", who, text=SAVE_NAMES[save])
        return False
    purpose = f"{SAVE_NAMES[save]} save{f' against {reason}' if reason else ''}"
    return roll_d20(
        table, who, "save", purpose, bonus, dc, naturals=True, save=save, threat=reason
    ).passed


def saving_throw(
    table: Table, who: CreatureId, save: Save, dc: int, against: Collection[str] = ()
) -> bool:
    return save_with(
        table, who, save, table.stats(who).save(save, against), dc, " and ".join(against)
    )


def chance(table: Table, who: CreatureId | None, key: str, percent: int, purpose: str) -> bool:
    """Returns whether d% comes up at or under `percent`."""
    (face,) = table.throw(who, key, D100, purpose, against=percent)
    table.emit(Rolled(who, key, purpose, str(D100), (face,), (), percent, face <= percent))
    return face <= percent
