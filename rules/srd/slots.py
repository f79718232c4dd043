"""Spell slots, prepared spells, powers and power points."""

from functools import partial
from itertools import groupby

from msgspec.structs import replace

from rules.dice import D10
from rules.model.base import CreatureId
from rules.model.creature import Creature, Slot
from rules.model.effect import LostPower
from rules.model.events import PowerPointsChanged, Rolled, SlotCause, SlotsChanged
from rules.parts.fresh_slots import fresh_slots
from rules.table import Rule, Table


def ready_slots(creature: Creature) -> list[int]:
    """Returns how many slots of each spell level are unspent."""
    counts = [0] * len(creature.sheet.slots)
    for slot in creature.slots:
        if slot.ready and slot.level < len(counts):
            counts[slot.level] += 1
    return counts


def power_cost(level: int) -> int:
    return max(0, 2 * level - 1)


def known_powers(creature: Creature) -> list[LostPower]:
    """Returns the powers that no effect holds back, from the lowest level up."""
    held_back = {effect.power for effect in creature.effects}
    every = (
        LostPower(name, level)
        for level, names in sorted(creature.sheet.powers.items())
        for name in names
    )
    return [power for power in every if power not in held_back]


def power_points(creature: Creature) -> int | None:
    if creature.sheet.pp is None:
        return None
    held_back = sum(power_cost(effect.power.level) for effect in creature.effects if effect.power)
    return max(0, creature.sheet.pp - creature.pp_spent - held_back)


def put_power_points_at(table: Table, who: CreatureId, points: int) -> None:
    creature = table[who]
    spent = max(0, creature.pp_spent + (power_points(creature) or 0) - points)
    if spent != creature.pp_spent:
        table.emit(PowerPointsChanged(who, spent))


def change_slots(table: Table, who: CreatureId, changes: dict[int, Slot], cause: SlotCause) -> None:
    """Replaces the slots at some positions, and logs it if that changes anything."""
    old = table[who].slots
    new = tuple(changes.get(position, slot) for position, slot in enumerate(old))
    if new != old:
        table.emit(SlotsChanged(who, new, cause))


def keeps_spell(face: int, lost_on: int) -> bool:
    return face > lost_on


def risk_spells(table: Table, who: CreatureId, lost_on: int) -> None:
    """Rolls a d10 for each unspent slot. At or under `lost_on`, it is spent as if cast."""
    lost = {}
    for position, slot in enumerate(table[who].slots):
        if slot.ready:
            purpose = f"to keep {slot.label}"
            (face,) = table.throw(who, "spells", D10, purpose)
            kept = keeps_spell(face, lost_on)
            table.emit(Rolled(who, "spells", purpose, str(D10), (face,), (), lost_on + 1, kept))
            if not kept:
                lost[position] = replace(slot, spent=True)
    change_slots(table, who, lost, "lost")


def refresh_spells(table: Table, who: CreatureId) -> None:
    table.notify(Rule.reaching_for_spells, who)
    unspend(table, who)


def unspend(table: Table, who: CreatureId) -> None:
    refreshed = {
        position: replace(slot, spent=False) for position, slot in enumerate(table[who].slots)
    }
    change_slots(table, who, refreshed, "rested")
    if table[who].pp_spent:
        table.emit(PowerPointsChanged(who, 0))


def refit_slots(table: Table, who: CreatureId) -> None:
    """Fits the slots to a changed sheet. What was spent or drained stays so."""
    old, fresh = table[who].slots, fresh_slots(table[who].sheet)
    if [replace(slot, spent=False, drained_by=None) for slot in old] == list(fresh):
        return
    slots: list[Slot] = []
    for level, new in groupby(fresh, key=lambda slot: slot.level):
        slots += _refitted([slot for slot in old if slot.level == level], list(new))
    table.emit(SlotsChanged(who, tuple(slots), "refitted"))


def _refitted(old: list[Slot], new: list[Slot]) -> list[Slot]:
    """Carries used slots over to new ones. A spell keeps its own, and the rest go last."""
    kept: dict[int, Slot] = {}
    for position, slot in enumerate(new):
        if slot.spell and (same := next((each for each in old if each.spell == slot.spell), None)):
            kept[position] = same
            old.remove(same)
    for used in (slot for slot in old if not slot.ready):
        # Its like is taken first, and any slot that is set aside for other spells last.
        others = (position for position in reversed(range(len(new))) if position not in kept)
        if (position := min(others, key=partial(_unlike, used, new), default=-1)) >= 0:
            kept[position] = used
    return [
        replace(slot, spent=kept[place].spent, drained_by=kept[place].drained_by)
        if place in kept
        else slot
        for place, slot in enumerate(new)
    ]


def _unlike(used: Slot, slots: list[Slot], position: int) -> tuple[bool, bool]:
    slot = slots[position]
    of_another_class = used.of_class not in (None, slot.of_class)
    return of_another_class, (slot.domain, slot.school) != (used.domain, used.school)
