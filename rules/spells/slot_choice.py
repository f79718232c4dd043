"""At what level a spell is cast, and which of a caster's slots can pay for it."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from rules.abilities.tree import summons_natures_ally, walk
from rules.model.ability import Ability, Cure, SavingThrow
from rules.model.commands import Cast
from rules.model.creature import Creature, Slot
from rules.model.metamagic import Metamagic, extra_levels, metamagic_in, with_adjectives
from rules.model.sheet import Sheet
from rules.parts.fresh_slots import takes_a_slot
from rules.refusal import Refusal, did_you_mean
from rules.srd.casters import (
    casting_class,
    casting_classes,
    classes_with,
    domain_class,
    domain_level,
    level_as_a_priest,
    listed_level,
    require_permitted,
    spell_level,
)
from rules.srd.classes import CLASSES, class_table
from rules.srd.natures import alignment_of

HIGHEST_LEVEL = 9


class Payment(Struct, frozen=True):
    level: int | None  # the spell's, which may be below the slot's; None if it isn't known
    metamagic: tuple[Metamagic, ...] = ()
    positions: tuple[int, ...] = ()  # of the slots that would do
    by_name: bool = False  # The sheet lists the spell, whatever the class lists say.
    gives_up: bool = False  # Those slots hold other spells.


def payments(caster: Creature, command: Cast) -> Iterator[Payment]:
    """Yields each way in which slots could pay, the best first."""
    ready = {position: slot for position, slot in enumerate(caster.slots) if slot.ready}
    prepared = list(_as_prepared(caster.sheet, command, ready))
    yield from (each for each in prepared if each.metamagic == command.metamagic)
    level = own_level(caster.sheet, command)
    if level is not None and (command.level is not None or not _is_prepared(caster, command)):
        yield from _from_open_slots(caster.sheet, command, level, ready)
    if not command.metamagic:
        yield from (each for each in prepared if each.metamagic)
    if level is not None:
        yield from _by_giving_up(caster.sheet, command, level, ready)


def by_the_paying_class(caster: Creature, command: Cast) -> Cast:
    """Leaves a spell on only one of the caster's lists: that of the class whose slot pays."""
    if not (use := command.then) or len(classes := classes_with(caster.sheet, use.ability)) < 2:
        return command

    def only(name: str | None) -> Cast:
        levels = {k: n for k, n in use.ability.levels.items() if k == name or k not in classes}
        return replace(command, then=replace(use, ability=replace(use.ability, levels=levels)))

    for way in (command, *map(only, classes)):
        if payment := next(payments(caster, way), None):
            owner = caster.slots[payment.positions[0]].of_class
            return only(owner) if owner in classes else command
    return command


def own_level(sheet: Sheet, command: Cast) -> int | None:
    """Returns the spell's level. A higher slot raises a listed one's only if it is heightened."""
    spell, known = command.ability, _known_at(sheet, command)
    if known is None and spell and not sheet.casts_from_any_list:
        known = listed_level(sheet, spell)
    if command.level is not None:
        if known is None or "heighten" in command.metamagic:
            return command.level
        return min(command.level, known)
    return spell_level(sheet, spell) if known is None and spell else known


def _slot_level(command: Cast, level: int) -> int:
    return max(level + extra_levels(command.metamagic), command.level or 0)


def _known_at(sheet: Sheet, command: Cast) -> int | None:
    """Returns the level at which a spontaneous caster's sheet lists the spell."""
    if not command.spell or not (sheet.magic == "spontaneous" or sheet.homes):
        return None
    for level, names in sorted(sheet.prepared.items()):
        known = (name for name in names if not takes_a_slot(sheet, name))
        if any(metamagic_in(name, command.spell) == () for name in known):
            return level
    return None


def _metamagic_held(slot: Slot, command: Cast) -> tuple[Metamagic, ...] | None:
    """Returns the metamagic with which the slot holds that spell, or None if it doesn't."""
    return metamagic_in(slot.spell, command.spell) if slot.spell and command.spell else None


def _is_prepared(caster: Creature, command: Cast) -> bool:
    """Returns whether the spell has slots of its own.

    Once they are spent, it takes no open slot unless a level is typed.
    """
    held = any(_metamagic_held(slot, command) == command.metamagic for slot in caster.slots)
    return held and not _is_spontaneous(caster.sheet, command.ability)


def _as_prepared(sheet: Sheet, command: Cast, ready: dict[int, Slot]) -> Iterator[Payment]:
    listed = listed_level(sheet, command.ability) if command.ability else None
    for position, slot in ready.items():
        if (feats := _metamagic_held(slot, command)) is None:
            continue
        level = max(0, slot.level - extra_levels(feats))
        if listed is not None and "heighten" not in feats:
            level = min(level, listed)
        if command.level in (None, slot.level, level):
            yield Payment(level, feats, (position,), by_name=True)


def _from_open_slots(
    sheet: Sheet, command: Cast, level: int, ready: dict[int, Slot]
) -> Iterator[Payment]:
    """Yields the empty slots that could pay.

    A domain slot takes only a domain spell, and a spell that only a domain gives takes no other.
    """
    spell, known = command.ability, _known_at(sheet, command) is not None
    ways = [(level, False), (level, True)]
    if spell and sheet.domains and domain_class(sheet):
        in_domain = domain_level(sheet, spell)
        if in_domain is None:
            ways = [(level, False)]
        elif command.level is None:
            on_list = not set(casting_classes(sheet)).isdisjoint(spell.levels)
            ways = [(in_domain, True), (level, False)] if on_list else [(in_domain, True)]
    for own, domain in ways:
        wanted = None, _slot_level(command, own), domain
        positions = [
            position
            for position, slot in ready.items()
            if (slot.spell, slot.level, slot.domain) == wanted and _may_pay(sheet, slot, command)
        ]
        if positions:
            best = casting_class(sheet, spell) if spell else None
            # A school's slot goes first for its own spells, and last when no spell is named.
            positions.sort(
                key=lambda n: (ready[n].of_class != best, ready[n].school != bool(spell))
            )
            yield Payment(own, command.metamagic, tuple(positions), by_name=known)


def _may_pay(sheet: Sheet, slot: Slot, command: Cast) -> bool:
    """Tells whether a slot's class and school allow the spell.

    With a typed level, a spell that is on none of the caster's lists may take any class's slot.
    """
    if (spell := command.ability) is None or not (slot.school or slot.of_class):
        return True
    if slot.school and sheet.school not in spell.tags:
        return False
    levels = classes_with(sheet, spell)
    return not (slot.of_class and levels) or levels.get(slot.of_class or "", 10) <= slot.level


def _by_giving_up(
    sheet: Sheet, command: Cast, level: int, ready: dict[int, Slot]
) -> Iterator[Payment]:
    least, named = _slot_level(command, level), {p: s for p, s in ready.items() if s.spell}
    if not command.spell:
        positions = [position for position, slot in named.items() if slot.level == least]
    elif _is_spontaneous(sheet, command.ability):
        levels = range(least, HIGHEST_LEVEL + 1) if command.level is None else [least]
        positions = [p for p, slot in named.items() if slot.level in levels and not slot.domain]
        positions = [p for p in positions if _can_be_given_up(named[p])]
        # With nobody to ask, the last is taken, so the lowest level goes last.
        positions.sort(key=lambda position: -named[position].level)
    else:
        positions = []
    if positions:
        yield Payment(level, command.metamagic, tuple(positions), gives_up=True)


def _can_be_given_up(slot: Slot) -> bool:
    return slot.of_class is None or class_table(slot.of_class).converts is not None


def _is_spontaneous(sheet: Sheet, spell: Ability | None) -> bool:
    """Returns whether a prepared spell can be given up for this one.

    A cure or an inflict spell is one that does nothing else. A neutral cleric may take either kind.
    """
    if spell is None:
        return False
    converting = {class_table(name).converts: name for name in casting_classes(sheet)}
    if converting.get("energy") in spell.levels:
        match [each for each in walk(spell.outcomes) if not isinstance(each, SavingThrow)]:
            case [Cure(energy=energy, spares=False)] if energy:
                return ("evil" if energy == "positive" else "good") not in alignment_of(sheet)
    return "summons" in converting and summons_natures_ally(spell)


def require_known(sheet: Sheet, command: Cast) -> None:
    """Refuses a spell that a spontaneous caster's sheet doesn't name, unless a level is typed."""
    spell = command.ability
    if spell and command.level is None:
        named = (each for names in sheet.prepared.values() for each in names)
        if all(metamagic_in(each, spell.name) is None for each in named):
            require_permitted(sheet, spell)
    if sheet.magic != "spontaneous" or command.level is not None or not command.spell:
        return
    classes = classes_with(sheet, spell) if spell and not sheet.casts_as else ()
    if any(each in CLASSES and not CLASSES[each].spontaneous for each in classes):
        return  # Another of its classes prepares it.
    if spell and sheet.type == "dragon" and level_as_a_priest(sheet, spell) is not None:
        return  # Its page lets it choose from the cleric's list, and names no spells.
    known = [name for names in sheet.prepared.values() for name in names]
    if _known_at(sheet, command) is None and (known or not command.ability):
        advice = did_you_mean(command.spell, known) or " Add level=N to cast it all the same."
        raise Refusal(f"{sheet.name} knows no {command.spell}.{advice}")


def why_unpaid(caster: Creature, command: Cast) -> str:
    name, level = caster.name, own_level(caster.sheet, command)
    held = [slot.spell for slot in caster.slots if slot.ready and slot.spell]
    if not command.spell:
        if level is None:
            return "Which spell? Add level=N to spend a slot."
        return f"{name} has no level {_slot_level(command, level)} slot left."
    spell = with_adjectives(command.spell, command.metamagic)
    if command.level is None and _is_prepared(caster, command):
        return f"{name} has no {spell} left."
    if level is None:
        advice = did_you_mean(command.spell, held) or " Add level=N to spend a slot."
        return f"{name} has no {spell} prepared.{advice}"
    needed = _slot_level(command, level)
    of_level = [slot for slot in caster.slots if slot.ready and slot.level == needed]
    left = [slot for slot in of_level if slot.spell or _may_pay(caster.sheet, slot, command)]
    if of_level and not left:
        kinds = dict.fromkeys(caster.sheet.school if s.school else s.of_class for s in of_level)
        only = " and ".join(filter(None, kinds))
        return f"{name} has no level {needed} slot left for {spell}, only for {only} spells."
    if others := dict.fromkeys(slot.spell for slot in left if slot.spell):
        return f"{name} has no {spell} prepared. Level {needed} holds {', '.join(others)}."
    if left and left[0].domain:
        return f"{name} has only the domain slot left at level {needed}, and not for {spell}."
    if left:
        return f"{name} has no level {needed} domain slot left for {spell}."
    higher = (
        each.level for each in caster.slots if each.level > needed and each == Slot(each.level)
    )
    lowest = next(higher, None)
    advice = f" For a higher slot, add level={lowest}." if lowest else ""
    return f"{name} has no level {needed} slot left for {spell}.{advice}"
