"""Filling the slots that a caster has left unnamed, as a ready-made foe's are filled."""

from collections import Counter

from msgspec.structs import replace

from rules.model.creature import Creature
from rules.model.sheet import ClassLevels, Sheet
from rules.model.state import State
from rules.parts.fresh_slots import fresh_slots
from rules.srd.casters import caster_level, casting_classes
from rules.stats import Stats
from tracker.content.usual_spells import usual_spells


def with_lent_spells(state: State) -> State:
    """Returns the state with every caster's spells named, in planned encounters too."""
    creatures = {who: _with_slots_named(each) for who, each in state.creatures.items()}
    encounters = {
        name: tuple(replace(each, sheet=_with_spells(each.sheet)) for each in recruits)
        for name, recruits in state.encounters.items()
    }
    return replace(state, creatures=creatures, encounters=encounters)


def has_unnamed_spells(sheet: Sheet) -> bool:
    """Tells whether some must be guessed. Cantrips don't count once any is named."""
    if sheet.magic == "prepared" and sheet.prepared:
        return any(slot.level and not slot.spell for slot in fresh_slots(sheet))
    return not sheet.prepared and (sheet.magic == "dynamic" or any(sheet.slots))


def _with_spells(sheet: Sheet) -> Sheet:
    if not has_unnamed_spells(sheet):
        return sheet
    level = caster_level(Stats(Creature(0, sheet.name, "foe", sheet, sheet.hp)))
    as_a_wizard = replace(sheet, classes=(ClassLevels("wizard", level),))
    usual = usual_spells(sheet if casting_classes(sheet) else as_a_wizard)
    if sheet.magic != "prepared":
        return replace(sheet, prepared=usual)
    prepared = {}
    for level, count in enumerate(sheet.slots):
        own = sheet.prepared.get(level, ())
        lent = Counter(usual.get(level, ())) - Counter(own)
        prepared[level] = (*own, *lent.elements())[: max(count, len(own))]
    return replace(sheet, prepared=prepared)


def _with_slots_named(creature: Creature) -> Creature:
    if (sheet := _with_spells(creature.sheet)) is creature.sheet:
        return creature
    named = Counter((slot.level, slot.spell) for slot in creature.slots)
    lent = [*(Counter((slot.level, slot.spell) for slot in fresh_slots(sheet)) - named).elements()]
    slots = []
    for slot in creature.slots:
        found = next((each for each in lent if each[0] == slot.level and not slot.spell), None)
        slots.append(replace(slot, spell=lent.pop(lent.index(found))[1]) if found else slot)
    return replace(creature, sheet=sheet, slots=tuple(slots))
