"""The spell slots that a sheet's classes give, and how they move with its parts."""

from collections import Counter
from itertools import zip_longest

from msgspec.structs import replace

from rules.features.held import held_by
from rules.limits import MAX_LEVEL, MAX_SLOTS
from rules.model.sheet import Sheet
from rules.srd.classes import CLASSES, class_table


def casting_classes(sheet: Sheet) -> dict[str, int]:
    """Returns the levels in each class that casts, or that we don't know and so may.

    A prestige class's levels go to the class with the most levels that they can add to.
    """
    levels = Counter[str]()
    for taken in sheet.classes:
        if taken.name not in CLASSES or CLASSES[taken.name].spells:
            levels[taken.name] += taken.levels
    own = levels.copy()
    for name, known in CLASSES.items() if len(sheet.classes) > 1 else ():
        for sources in known.advances:
            fitting = (each for each in own if class_table(each).source in sources)
            if best := max(fitting, key=own.__getitem__, default=None):
                levels[best] += max(0, sheet.class_level(name) - known.advances_from + 1)
    if sheet.casts_as:
        levels[sheet.casts_as] = sheet.caster_level or sheet.level
    return dict(levels)


def slots_by_class(sheet: Sheet) -> dict[str, dict[int, int]]:
    """Returns each class's slots by spell level, with its bonus, domain and school slots."""
    found = {}
    for name, levels in casting_classes(sheet).items():
        if (known := class_table(name)).casting:
            slots = known.daily_slots(levels, sheet.score(known.casting))
            rings = (
                held_by(sheet).added.get("doubled_slots", ()) if known.source == "arcane" else ()
            )
            for level in {each.modifier.amount for each in rings}.intersection(slots):
                slots[level] += known.table_slots(levels)[level]
            for_school = 1 if known.studies and sheet.school else 0
            found[name] = {level: count + for_school for level, count in slots.items()}
    return found


def class_slots(sheet: Sheet) -> tuple[int, ...]:
    """Returns the sum of all its classes' slots, from level 0."""
    slots = sum(map(Counter, slots_by_class(sheet).values()), Counter[int]())
    return tuple(min(slots[level], MAX_SLOTS) for level in range(max(slots, default=-1) + 1))


def moved_caster_level(before: Sheet, after: Sheet) -> int | None:
    """Returns a printed caster level, moved by the levels gained or lost in a class that casts."""

    def by_class(sheet: Sheet) -> int:
        if after.casts_as:
            return sheet.class_level(after.casts_as)
        levels = casting_classes(replace(sheet, casts_as=None))
        return max((levels[name] for name in levels if name in CLASSES), default=0)

    if after.caster_level is None:
        return None
    return max(1, min(after.caster_level + by_class(after) - by_class(before), MAX_LEVEL))


def with_moved_slots(before: Sheet, after: Sheet) -> Sheet:
    """Moves the slots of `after`, which stand for the parts of `before`, by the class tables."""
    old, new = class_slots(before), class_slots(after)
    if old == new or (old and not after.slots) or after.magic in ("dynamic", "psionic"):
        return after
    reached, reaches = (
        {level for slots in slots_by_class(each).values() for level in slots}
        for each in (before, after)
    )
    # A spell level that goes out of reach takes all its slots along, however they were earned.
    gone = reached - reaches if CLASSES.keys() >= casting_classes(after).keys() else set()
    slots = [
        0 if level in gone else max(0, min(held + now - was, MAX_SLOTS))
        for level, (held, was, now) in enumerate(zip_longest(after.slots, old, new, fillvalue=0))
    ]
    moved = replace(after, slots=tuple(slots))
    if after.magic or old:
        return moved
    known = CLASSES[next(iter(slots_by_class(after)))]
    return replace(
        moved,
        magic="spontaneous" if known.spontaneous else "prepared",
        casting=after.casting or (known.casting if known.casting in after.scores else None),
    )
