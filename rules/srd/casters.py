"""A spell's level, caster level and DC in one caster's hands."""

from rules.model.ability import Ability
from rules.model.base import Score, modifier_of
from rules.model.predicates import ANY_TIME, Situation
from rules.model.sheet import Sheet
from rules.parts.casting import casting_classes as casting_classes
from rules.refusal import Refusal
from rules.srd.classes import CLASSES, LAST_CLASS_LEVEL, class_table
from rules.stacking import Term
from rules.stats import Stats


def is_domain(spell_list: str) -> bool:
    return spell_list not in CLASSES


def domain_class(sheet: Sheet) -> str | None:
    """Returns the one of its casting classes that has domains."""
    return next((name for name in casting_classes(sheet) if class_table(name).domain_slot), None)


def domain_level(sheet: Sheet, spell: Ability) -> int | None:
    """Returns the spell's lowest level in the sheet's domains.

    A cleric who names no domains may cast what is on no class's list, such as holy smite.
    """
    domains = sheet.domains
    if not domains and all(map(is_domain, spell.levels)) and domain_class(sheet):
        domains = tuple(spell.levels)
    return min((spell.levels[each] for each in domains if each in spell.levels), default=None)


def casting_class(sheet: Sheet, spell: Ability) -> str | None:
    """Returns the class that casts the spell: one that has reached it, with the most levels."""
    classes = casting_classes(sheet)
    listing = [name for name in classes if name in spell.levels]
    if not listing:
        return None if domain_level(sheet, spell) is None else domain_class(sheet)
    if len(listing) == 1:
        return listing[0]
    return max(
        (name for name in listing if not _bar_to(name, sheet, spell)),
        key=lambda name: (_has_reached(name, classes[name], spell), classes[name]),
        default=listing[0],
    )


def _has_reached(name: str, levels: int, spell: Ability) -> bool:
    return name not in CLASSES or spell.levels[name] in CLASSES[name].table_slots(levels)


def listed_level(sheet: Sheet, spell: Ability) -> int | None:
    """Returns the spell's level on one of the sheet's class lists, or else in its domains."""
    level = spell.levels.get(casting_class(sheet, spell) or "", domain_level(sheet, spell))
    return level_as_a_priest(sheet, spell) if level is None and sheet.casts_as else level


def level_as_a_priest(sheet: Sheet, spell: Ability) -> int | None:
    """Returns the spell's level on the cleric's list, which a dragon with domains draws on too."""
    lists = (name for name in spell.levels if sheet.domains and class_table(name).domain_slot)
    return next((spell.levels[name] for name in lists), None)


def _bar_to(name: str, sheet: Sheet, spell: Ability) -> str | None:
    """Returns why a class that studies can't prepare a spell of its own list, if it can't."""
    if name not in spell.levels or not class_table(name).studies:
        return None
    if school := next((each for each in sheet.barred if each in spell.tags), None):
        return f"{spell.name.capitalize()} is of {school}, a school that is barred to {sheet.name}."
    if sheet.spellbook and spell.levels[name] and spell.name not in sheet.spellbook:
        return f"{spell.name.capitalize()} isn't in {sheet.name}'s spellbook."
    return None


def classes_with(sheet: Sheet, spell: Ability) -> dict[str, int]:
    """Returns the spell's level for each of the sheet's classes that may cast it."""
    allowed = (name for name in casting_classes(sheet) if not _bar_to(name, sheet, spell))
    found = {name: spell.levels[name] for name in allowed if name in spell.levels}
    if (in_domain := domain_level(sheet, spell)) is not None and (priest := domain_class(sheet)):
        found[priest] = min(in_domain, found.get(priest, in_domain))
    return found


def require_permitted(sheet: Sheet, spell: Ability) -> None:
    """Refuses a barred spell, or one outside the spellbook, unless another class has it."""
    for name in casting_classes(sheet):
        if (bar := _bar_to(name, sheet, spell)) and not classes_with(sheet, spell):
            raise Refusal(bar)


def usual_level(spell: Ability) -> int:
    """Returns the spell's level on the wizard's list, or else its lowest on a main list."""
    main = {name: n for name, n in spell.levels.items() if class_table(name).kind == "base"}
    studied = [level for name, level in main.items() if class_table(name).studies]
    return min(studied or main.values() or spell.levels.values(), default=0)


def spell_level(sheet: Sheet, spell: Ability) -> int:
    listed = None if sheet.casts_from_any_list else listed_level(sheet, spell)
    return usual_level(spell) if listed is None else listed


def is_off_list(sheet: Sheet, spell: Ability) -> bool:
    """Returns whether no list of the caster's has the spell. It is False unless we know all."""
    classes = casting_classes(sheet)
    # The spells' entries give the whole lists of the base classes only.
    are_known = all(name in CLASSES and CLASSES[name].kind == "base" for name in classes)
    if sheet.casts_from_any_list or not (spell.levels and classes and are_known):
        return False
    return listed_level(sheet, spell) is None


def is_out_of_reach(sheet: Sheet, spell: Ability) -> bool:
    """Returns whether the spell is above its own class's levels, though another's has slots."""
    classes, own = casting_classes(sheet), casting_class(sheet, spell)
    if own is None or own not in spell.levels or len(classes) < 2:
        return False
    return set(classes) <= set(CLASSES) and not _has_reached(own, classes[own], spell)


def caster_level(caster: Stats, spell: Ability | None = None) -> int:
    """Returns the caster level in force.

    It is as printed, or else that of the spell's class, of the best class, or of all Hit Dice.
    """
    sheet = caster.sheet
    classes = casting_classes(sheet)
    own = casting_class(sheet, spell) if spell else None
    by_class = (class_table(x).caster_level(classes[x]) for x in ([own] if own else classes))
    unharmed = sheet.caster_level or max(by_class, default=sheet.level)
    unharmed += caster.total("caster_level", situation_with(spell))
    return max(1, unharmed + caster.effective_level().value - sheet.level)


def lowest_caster_level(spell: Ability) -> int:
    """Returns the least caster level for a spell.

    A paladin's or ranger's counts only for a spell that is theirs alone.
    """
    reached = {
        name: next(
            CLASSES[name].caster_level(levels)
            for levels in range(1, LAST_CLASS_LEVEL + 1)
            if level in CLASSES[name].table_slots(levels) or levels == LAST_CLASS_LEVEL
        )
        for name, level in spell.levels.items()
        if name in CLASSES and CLASSES[name].kind != "prestige"
    }
    full = [level for name, level in reached.items() if not CLASSES[name].half_caster]
    return min(full or reached.values(), default=max(1, 2 * usual_level(spell) - 1))


def _casting_score(sheet: Sheet, spell: Ability | None = None) -> Score | None:
    """Returns the sheet's casting ability or, where its classes differ, the spell's class's."""
    by_class = {name: CLASSES[name].casting for name in casting_classes(sheet) if name in CLASSES}
    usual = sheet.casting or next(iter(by_class.values()), None)
    if spell is None or len(set(by_class.values())) < 2:
        return usual
    return by_class.get(casting_class(sheet, spell) or "", usual)


def _is_entered(sheet: Sheet, score: Score) -> bool:
    """Tells whether the GM gave that score. If not, it counts as the least that casts the spell."""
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
