"""Rolls against a number: saves, checks and percentile chances."""

from collections.abc import Collection

from rules.dice import D20, D100
from rules.model.base import SAVE_NAMES, CreatureId, Save
from rules.model.commands import Healer
from rules.model.events import Rolled
from rules.stacking import Total, figure
from rules.table import Table


def beats(face: int, bonus: int, target: int) -> bool:
    """On saves and attacks a natural 1 fails and a natural 20 passes."""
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
) -> tuple[int, bool]:
    """The face, and whether the roll reached the target."""
    (face,) = table.throw(who, key, D20, purpose, bonus.value, target)
    passed = None
    if target is not None:
        passed = beats(face, bonus.value, target) if naturals else face + bonus.value >= target
    steps = tuple(
        (step.label, step.amount) for step in bonus.steps if step.amount and not step.left_out
    )
    table.emit(Rolled(who, key, purpose, str(D20), (face,), steps, target, passed))
    return face, bool(passed)


def save_with(
    table: Table, who: CreatureId, save: Save, bonus: Total | None, dc: int, reason: str = ""
) -> bool:
    if bonus is None:
        table.remark(f"{table[who].name} has no {SAVE_NAMES[save]} save, and fails.")
        return False
    purpose = f"{SAVE_NAMES[save]} save{f' against {reason}' if reason else ''}"
    return roll_d20(table, who, "save", purpose, bonus, dc, naturals=True)[1]


def saving_throw(
    table: Table, who: CreatureId, save: Save, dc: int, against: Collection[str] = ()
) -> bool:
    return save_with(
        table, who, save, table.stats(who).save(save, against), dc, " and ".join(against)
    )


def heal_check(table: Table, patient: CreatureId, healer: Healer, dc: int, purpose: str) -> bool:
    bonus = figure("sheet", healer.bonus or 0)
    if healer.by is not None and healer.bonus is None:
        sheet = table[healer.by].sheet
        untrained = sheet.skills.get("heal", 0) + sheet.modifier("wis")
        bonus = table.stats(healer.by).skill(untrained if sheet.heal is None else sheet.heal, "wis")
    roller, whose = (patient, "a helper's ") if healer.by is None else (healer.by, "")
    return roll_d20(table, roller, "check", f"{whose}Heal check for {purpose}", bonus, dc)[1]


def chance(table: Table, who: CreatureId | None, key: str, percent: int, purpose: str) -> bool:
    """Whether d% comes up at or under `percent`."""
    (face,) = table.throw(who, key, D100, purpose)
    table.emit(Rolled(who, key, purpose, str(D100), (face,), (), percent, face <= percent))
    return face <= percent
