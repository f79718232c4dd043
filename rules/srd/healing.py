"""Magical healing, first aid and long-term care."""

from rules.dice import parse_dice
from rules.model.announced import Announced
from rules.model.base import CreatureId
from rules.model.commands import Heal, Healer, Treat
from rules.model.events import RestChanged
from rules.refusal import Refusal
from rules.srd.actions import require_able
from rules.srd.effects import end_conditions, end_effects_on
from rules.srd.hit_points import change_nonlethal, restore_hp, stabilise
from rules.srd.skills import heal_check
from rules.table import Table

FIRST_AID_DC = LONG_TERM_CARE_DC = 15
_SHAKEN_OFF = ("asleep", "fascinated")


def require_alive(table: Table, who: CreatureId) -> None:
    if table[who].death:
        name = table[who].name
        raise Refusal(f"{name} is dead. Use apply raise-dead, or overrule it with set {name} hp=1.")


def living_among(table: Table, targets: tuple[CreatureId, ...]) -> list[CreatureId]:
    """Returns the living targets, and tells of the dead. It refuses if all are dead."""
    if all(table[who].death for who in targets):
        require_alive(table, targets[0])
    for who in targets:
        if table[who].death:
            table.tell("past-help", who)
    return [who for who in targets if not table[who].death]


def cure(table: Table, who: CreatureId, amount: int) -> None:
    worth = restore_hp(table, who, amount, "healing", "magic")
    change_nonlethal(table, who, -worth, "healing")
    if worth:
        end_effects_on(table, who, "healing")


def heal(table: Table, command: Heal) -> None:
    patients = living_among(table, command.targets)
    points = table.roll_points(None, parse_dice(command.amount), "healing")
    amount = points.total if isinstance(points, Announced) else max(0, points)
    for who in patients:
        cure(table, who, amount)


def patients_of(table: Table, command: Treat) -> list[CreatureId]:
    if command.healer.by is not None:
        require_able(table, command.healer.by)
    return living_among(table, command.targets)


def treat(table: Table, command: Treat) -> None:
    treatment = _first_aid if command.treatment == "aid" else _long_term_care
    for who in patients_of(table, command):
        treatment(table, who, command.healer)


def _first_aid(table: Table, who: CreatureId, healer: Healer) -> None:
    patient = table[who]
    dozes = any(not set(_SHAKEN_OFF).isdisjoint(each.conditions) for each in patient.effects)
    end_conditions(table, who, *_SHAKEN_OFF)
    wounds = [effect for effect in patient.effects if "aid" in effect.ends_on]
    if wounds:
        dc = max(wound.origin.dc or FIRST_AID_DC for wound in wounds)
        if heal_check(table, who, healer, dc, wounds[0].name):
            end_effects_on(table, who, "aid")
    if patient.hp >= 0 or (patient.stability and patient.stability.tended):
        if not (wounds or dozes):
            table.tell("needs-no-aid", who)
    elif heal_check(table, who, healer, FIRST_AID_DC, "first aid"):
        stabilise(table, who, tended=True)


def _long_term_care(table: Table, who: CreatureId, healer: Healer) -> None:
    if table[who].nursed:
        table.tell("already-nursed", who)
    elif heal_check(table, who, healer, LONG_TERM_CARE_DC, f"{table[who].name}'s long-term care"):
        stabilise(table, who, tended=True)
        table.emit(RestChanged(who, table[who].rest, nursed=True))
