"""A spell's level, caster level and DC in one caster's hands."""

from msgspec.structs import replace

from rules.model.ability import Ability
from rules.model.base import Score, modifier_of
from rules.model.commands import Apply
from rules.model.effect import Origin
from rules.model.sheet import Sheet
from rules.resolution import Resolution
from rules.srd.classes import CLASSES, LAST_CLASS_LEVEL
from rules.srd.natures import alignment_of
from rules.srd.totals import class_level
from rules.stats import Stats
from rules.table import Table

_HALF_CASTERS = ("paladin", "ranger")


def highest_unlocked(caster: Stats) -> int:
    """A caster needs 10 + spell level in the casting ability."""
    return 9 if caster.sheet.casting is None else (caster.score(caster.sheet.casting) or 0) - 10


def _class_caster_level(name: str, levels: int) -> int:
    return levels // 2 if name in _HALF_CASTERS else levels


def casting_class(sheet: Sheet, spell: Ability) -> str | None:
    """The class of the sheet's that has the spell on its list, the one of most levels first."""
    listing = [taken.name for taken in sheet.classes if taken.name in spell.levels]
    return max(listing, key=lambda name: class_level(sheet, name), default=None)


def caster_level(caster: Stats, spell: Ability | None = None) -> int:
    """That of the spell's class, else of the best casting class, else all Hit Dice."""
    sheet = caster.sheet
    own = casting_class(sheet, spell) if spell else None
    names = [own] if own else [taken.name for taken in sheet.classes]
    by_class = [
        _class_caster_level(name, class_level(sheet, name))
        for name in names
        if name not in CLASSES or CLASSES[name].spells
    ]
    return max(1, max(by_class, default=sheet.level) + caster.effective_level().value - sheet.level)


def usual_level(spell: Ability) -> int:
    """The spell's level on the wizard's list, else its lowest."""
    return spell.levels.get("wizard", min(spell.levels.values(), default=0))


def spell_level(sheet: Sheet, spell: Ability) -> int:
    own = casting_class(sheet, spell)
    in_domains = [spell.levels[domain] for domain in sheet.domains if domain in spell.levels]
    return spell.levels[own] if own else min(in_domains, default=usual_level(spell))


def lowest_caster_level(spell: Ability) -> int:
    """A paladin's or ranger's counts only for a spell that is theirs alone."""
    reached = {
        name: next(
            _class_caster_level(name, levels)
            for levels in range(1, LAST_CLASS_LEVEL + 1)
            if level in CLASSES[name].table_slots(levels) or levels == LAST_CLASS_LEVEL
        )
        for name, level in spell.levels.items()
        if name in CLASSES
    }
    full = [level for name, level in reached.items() if name not in _HALF_CASTERS]
    return min(full or reached.values(), default=max(1, 2 * usual_level(spell) - 1))


def casting_score(sheet: Sheet, spell: Ability) -> Score | None:
    own = casting_class(sheet, spell)
    by_class = [CLASSES[taken.name].casting for taken in sheet.classes if taken.name in CLASSES]
    of_own_class = CLASSES[own].casting if own in CLASSES and own else None
    several = len(set(filter(None, by_class))) > 1
    usual = sheet.casting or next(filter(None, by_class), None)
    return (of_own_class or usual) if several else usual


def save_dc(caster: Stats, spell: Ability, level: int) -> int | None:
    """None if the casting ability isn't known."""
    if (score := casting_score(caster.sheet, spell)) is None:
        return None
    # A score that was never entered is taken as the least that can cast the spell.
    entered = caster.sheet.casting is not None or score in caster.sheet.scores
    return 10 + level + modifier_of(caster.score(score) if entered else 10 + level)


def applied_use(table: Table, command: Apply, level: int | None = None) -> Resolution:
    """`level` is the spell's, where a slot has settled it."""
    ability = command.ability
    origin = Origin(
        ability.name,
        command.by,
        command.caster_level or ability.level or lowest_caster_level(ability),
        ability.dc if command.dc is None else command.dc,
        usual_level(ability) if ability.levels else None,
        ability.tags,
    )
    use = Resolution(
        origin,
        command.lasts or ability.duration,
        command.choice,
        immunity=ability.immunity,
        area=ability.area,
    )
    if command.by is None:
        return use
    caster = table.stats(command.by)
    origin = replace(
        origin,
        level=command.caster_level or caster_level(caster, ability),
        alignment=alignment_of(caster.sheet),
    )
    if not ability.levels:
        return replace(use, origin=origin)
    level = spell_level(caster.sheet, ability) if level is None else level
    dc = save_dc(caster, ability, level) if origin.dc is None else origin.dc
    name = caster.creature.name
    return replace(
        use,
        origin=replace(origin, spell_level=level, dc=dc),
        unknown_dc=f"Which ability does {name} cast with? The save's DC needs it. "
        f"Use set {name} casting=int int=16, or give the DC: dc= on apply, save_dc= on cast.",
    )


def spell_use(user: Stats, spell: Ability, own: Resolution) -> Resolution:
    """A spell as a spell-like ability, whose DC goes by Charisma unless one is printed."""
    level, origin = usual_level(spell), own.origin
    dc = 10 + level + modifier_of(user.score("cha")) if origin.dc is None else origin.dc
    origin = replace(origin, ability=spell.name, dc=dc, spell_level=level, tags=spell.tags)
    return replace(own, origin=origin, duration=spell.duration, area=spell.area)
