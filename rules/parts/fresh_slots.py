"""A sheet's spell slots at the start of a day: whose each is, and what is prepared in it."""

from msgspec.structs import replace

from rules.model.creature import Slot
from rules.model.sheet import Sheet
from rules.parts.casting import slots_by_class
from rules.srd.classes import CLASSES, class_table

OF_THE_SCHOOL = "school"  # among a spell's homes: it may take a specialist's slot


def fresh_slots(sheet: Sheet) -> tuple[Slot, ...]:
    """Returns a sheet's slots, all unspent, from level 0 upward.

    Within a level they are in the order prepared, with the unnamed last. A star after a spell's
    name marks a domain slot.
    """
    levels = range(len(sheet.slots))
    return tuple(slot for level in levels for slot in filled_slots(sheet, level)[0])


def filled_slots(sheet: Sheet, level: int) -> tuple[list[Slot], list[str]]:
    """Returns one level's slots, and the prepared spells that found none of their own kind."""
    free, misfits = _empty_slots(sheet, level), []
    names = [name for name in sheet.prepared.get(level, ()) if takes_a_slot(sheet, name)]
    names, taken = names[: len(free)], {}
    # Those with the fewest slots to choose from go first.
    for place, name in sorted(enumerate(names), key=lambda each: _choice_of(sheet, each[1])):
        slot = min(free, key=lambda each: _misfit(sheet, name, each))
        free.remove(slot)
        misfits += [name] if _misfit(sheet, name, slot)[0] else []
        taken[place] = replace(slot, spell=name.rstrip("* ") or name, domain=name.endswith("*"))
    return [*(taken[place] for place in sorted(taken)), *free], misfits


def takes_a_slot(sheet: Sheet, name: str) -> bool:
    """Tells a prepared spell from a known one, for which any slot serves."""
    homes = [CLASSES[each] for each in sheet.homes.get(name, ()) if each in CLASSES]
    return not all(each.spontaneous for each in homes) if homes else sheet.magic != "spontaneous"


def _empty_slots(sheet: Sheet, level: int) -> list[Slot]:
    """Returns one level's slots. They have no class if the class tables don't add up to them."""
    count = sheet.slots[level] if level < len(sheet.slots) else 0
    by_class = {name: slots.get(level, 0) for name, slots in slots_by_class(sheet).items()}
    owners: list[str | None] = [name for name, own in by_class.items() for _ in range(own)]
    if len(by_class) < 2 or len(owners) != count:
        owners = [None] * count
    slots = [Slot(level, of_class=each) for each in owners]

    def set_aside(name: str, **mark: bool) -> None:
        own = [
            n for n, each in enumerate(slots) if each in (Slot(level), Slot(level, of_class=name))
        ]
        if own and (by_class[name] or len(by_class) == 1):
            slots[own[-1]] = replace(slots[own[-1]], **mark)

    for name in by_class:
        # Until its domains are named, all of a cleric's slots are alike.
        if level and sheet.domains and class_table(name).domain_slot:
            set_aside(name, domain=True)
        if sheet.school and class_table(name).studies:
            set_aside(name, school=True)
    return slots


def _choice_of(sheet: Sheet, name: str) -> int:
    return 0 if name.endswith("*") else len(sheet.homes.get(name, CLASSES))


def _misfit(sheet: Sheet, name: str, slot: Slot) -> tuple[bool, bool, bool]:
    """Returns the ways in which a slot is the wrong one for a spell, the gravest first."""
    homes = sheet.homes.get(name)
    is_wrong = homes is not None and (
        slot.of_class not in (None, *homes) or (slot.school and OF_THE_SCHOOL not in homes)
    )
    suits_the_school = OF_THE_SCHOOL in (homes or ())
    return is_wrong, slot.domain != name.endswith("*"), slot.school != suits_the_school
