"""A spell's level, caster level and DC in one caster's hands."""

from rules.model.ability import Ability
from rules.model.base import Score, modifier_of
from rules.model.predicates import ANY_TIME, Situation
from rules.model.sheet import Sheet
from rules.parts.casting import casting_classes as casting_classes
from rules.refusal import Refusal
from rules.srd.classes import CLASSES, LAST_CLASS_LEVEL
from rules.stacking import Term
from rules.stats import Stats

_HALF_CASTERS = ("paladin", "ranger")
# The classes whose whole lists the spells' own entries give.
_LISTED = ("bard", "cleric", "druid", "paladin", "ranger", "sorcerer", "wizard")
# Their lists stand with the class, and are no part of a spell's own heading.
_MINOR_LISTS = ("adept", "assassin", "blackguard")


def is_domain(spell_list: str) -> bool:
    return spell_list not in CLASSES


def domain_level(sheet: Sheet, spell: Ability) -> int | None:
    """A cleric who names no domains may cast what is on no class's list, such as holy smite."""
    domains = sheet.domains
    if not domains and all(map(is_domain, spell.levels)) and "cleric" in casting_classes(sheet):
        domains = tuple(spell.levels)
    return min((spell.levels[each] for each in domains if each in spell.levels), default=None)


def casting_class(sheet: Sheet, spell: Ability) -> str | None:
    """Returns the class that casts the spell: one that has reached it, with the most levels."""
    classes = casting_classes(sheet)
    listing = [name for name in classes if name in spell.levels]
    if len(listing) > 1 and "wizard" in listing and bar_to_wizard(sheet, spell):
        listing.remove("wizard")
    if not listing and "cleric" in classes and domain_level(sheet, spell) is not None:
        return "cleric"
    return max(
        listing,
        key=lambda name: (_has_reached(name, classes[name], spell), classes[name]),
        default=None,
    )


def _has_reached(name: str, levels: int, spell: Ability) -> bool:
    return name not in CLASSES or spell.levels[name] in CLASSES[name].table_slots(levels)


def listed_level(sheet: Sheet, spell: Ability) -> int | None:
    """Returns the spell's level on one of the sheet's class lists, or else in its domains."""
    level = spell.levels.get(casting_class(sheet, spell) or "", domain_level(sheet, spell))
    # A dragon that has domains casts from the cleric's list too, out of its own slots.
    is_priestly = level is None and sheet.casts_as and sheet.domains
    return spell.levels.get("cleric") if is_priestly else level


def bar_to_wizard(sheet: Sheet, spell: Ability) -> str | None:
    """Returns why its wizard levels can't prepare a spell of their list, if they can't."""
    if school := next((each for each in sheet.barred if each in spell.tags), None):
        return f"{spell.name.capitalize()} is of {school}, a school that is barred to {sheet.name}."
    if sheet.spellbook and spell.levels.get("wizard") and spell.name not in sheet.spellbook:
        return f"{spell.name.capitalize()} isn't in {sheet.name}'s spellbook."
    return None


def classes_with(sheet: Sheet, spell: Ability) -> dict[str, int]:
    """Returns the spell's level for each of the sheet's classes that may cast it."""
    classes = casting_classes(sheet)
    found = {name: spell.levels[name] for name in classes if name in spell.levels}
    if "cleric" in classes and (in_domain := domain_level(sheet, spell)) is not None:
        found["cleric"] = min(in_domain, found.get("cleric", in_domain))
    if "wizard" in found and bar_to_wizard(sheet, spell):
        del found["wizard"]
    return found


def require_permitted(sheet: Sheet, spell: Ability) -> None:
    """Refuses a barred spell, or one outside the spellbook, unless another class has it."""
    is_a_wizards = "wizard" in spell.levels and "wizard" in casting_classes(sheet)
    if is_a_wizards and (bar := bar_to_wizard(sheet, spell)) and not classes_with(sheet, spell):
        raise Refusal(bar)


def usual_level(spell: Ability) -> int:
    """Returns the spell's level on the wizard's list, else its lowest."""
    main = [level for name, level in spell.levels.items() if name not in _MINOR_LISTS]
    return spell.levels.get("wizard", min(main or spell.levels.values(), default=0))


def spell_level(sheet: Sheet, spell: Ability) -> int:
    listed = None if sheet.casts_from_any_list else listed_level(sheet, spell)
    return usual_level(spell) if listed is None else listed


def is_off_list(sheet: Sheet, spell: Ability) -> bool:
    """Returns whether no list of the caster's has the spell. It is False unless we know all."""
    classes = casting_classes(sheet)
    if sheet.casts_from_any_list or not (spell.levels and classes and set(classes) <= set(_LISTED)):
        return False
    return listed_level(sheet, spell) is None


def is_out_of_reach(sheet: Sheet, spell: Ability) -> bool:
    """Returns whether the spell is above its own class's levels, though another's has slots."""
    classes, own = casting_classes(sheet), casting_class(sheet, spell)
    if own is None or own not in spell.levels or len(classes) < 2:
        return False
    return set(classes) <= set(CLASSES) and not _has_reached(own, classes[own], spell)


def _class_caster_level(name: str, levels: int) -> int:
    return levels // 2 if name in _HALF_CASTERS else levels


def caster_level(caster: Stats, spell: Ability | None = None) -> int:
    """Returns the caster level in force.

    It is as printed, or else that of the spell's class, of the best class, or of all Hit Dice.
    """
    sheet = caster.sheet
    classes = casting_classes(sheet)
    own = casting_class(sheet, spell) if spell else None
    by_class = (_class_caster_level(name, classes[name]) for name in ([own] if own else classes))
    unharmed = sheet.caster_level or max(by_class, default=sheet.level)
    unharmed += caster.total("caster_level", situation_with(spell))
    return max(1, unharmed + caster.effective_level().value - sheet.level)


def lowest_caster_level(spell: Ability) -> int:
    """Returns the least caster level for a spell.

    A paladin's or ranger's counts only for a spell that is theirs alone.
    """
    reached = {
        name: next(
            _class_caster_level(name, levels)
            for levels in range(1, LAST_CLASS_LEVEL + 1)
            if level in CLASSES[name].table_slots(levels) or levels == LAST_CLASS_LEVEL
        )
        for name, level in spell.levels.items()
        if name in CLASSES and CLASSES[name].kind != "prestige"
    }
    full = [level for name, level in reached.items() if name not in _HALF_CASTERS]
    return min(full or reached.values(), default=max(1, 2 * usual_level(spell) - 1))


def _casting_score(sheet: Sheet, spell: Ability | None = None) -> Score | None:
    """Returns the sheet's casting ability or, where its classes differ, the spell's class's."""
    by_class = {name: CLASSES[name].casting for name in casting_classes(sheet) if name in CLASSES}
    usual = sheet.casting or next(iter(by_class.values()), None)
    if spell is None or len(set(by_class.values())) < 2:
        return usual
    return by_class.get(casting_class(sheet, spell) or "", usual)


def _is_entered(sheet: Sheet, score: Score) -> bool:
    """A score that was never entered is taken as the least that can cast the spell."""
    return score == sheet.casting or score in sheet.scores


def locking_score(caster: Stats, level: int, spell: Ability | None = None) -> Score | None:
    """Returns the casting ability, if it is under the 10 + spell level that a caster needs."""
    score = _casting_score(caster.sheet, spell)
    if score is None or caster.sheet.casting is None or not _is_entered(caster.sheet, score):
        return None
    return score if level > _highest_level_with(caster, score) else None


def highest_unlocked(caster: Stats) -> int:
    return 9 if caster.sheet.casting is None else _highest_level_with(caster, caster.sheet.casting)


def _highest_level_with(caster: Stats, score: Score) -> int:
    """Returns the highest spell level that a score allows, which is the score less 10.

    A stat block's printed spells stand until the score is lowered.
    """
    sheet, in_force = caster.sheet, caster.score(score) or 0
    as_printed = sheet.spell_dc is not None and in_force >= (sheet.score(score) or 0)
    return max(in_force - 10, max(sheet.prepared, default=0)) if as_printed else in_force - 10


def save_dc(caster: Stats, level: int, spell: Ability | None = None) -> int | None:
    """Returns a spell's DC, or None if the casting ability isn't known.

    A printed DC moves with that ability.
    """
    sheet = caster.sheet
    score, focus = _casting_score(sheet, spell), caster.total("dc", situation_with(spell))
    moved = modifier_of(caster.score(score)) - sheet.modifier(score) if score else 0
    if spell and spell.name in sheet.printed_dcs:  # It counts in every feat and trait.
        return max(0, sheet.printed_dcs[spell.name] + moved)
    if sheet.spell_dc is not None:
        return max(0, sheet.spell_dc + level + moved + focus)
    if score is None:
        return None
    if not _is_entered(sheet, score):
        return lowest_dc(level) + focus
    return 10 + level + modifier_of(caster.score(score)) + focus


def lowest_dc(level: int) -> int:
    """Returns a spell's DC from a caster with the least score that can cast it."""
    return 10 + level + modifier_of(10 + level)


def penetration_of(caster: Stats, spell: Ability) -> tuple[Term, ...]:
    return tuple(caster.terms("penetration", situation=situation_with(spell)))


def situation_with(ability: Ability | None) -> Situation:
    """Describes a casting or a use: a predicate's `with` finds its name and its tags."""
    return Situation.of(using=(ability.name.lower(), *ability.tags)) if ability else ANY_TIME
