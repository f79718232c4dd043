"""What the form shows of a sheet: its figures, and what the rules wouldn't allow."""

from collections.abc import Iterator

from rules.gear.wielding import is_proficient, unfamiliar_armor_penalty, weapons_ready
from rules.model.ability import Ability
from rules.model.base import SAVES, SCORES
from rules.model.sheet import Sheet
from rules.parts.casting import class_slots
from rules.parts.figures import parts_of
from rules.srd.casters import is_off_list
from rules.srd.classes import CLASSES
from tracker.content.prerequisites import unmet, unmet_for_class
from tracker.grammar.context import Content
from tracker.sheets.attacks import describe_attack
from tracker.views.lines import Line, counted, listed


def figure_lines(sheet: Sheet) -> Iterator[Line]:
    saves = ", ".join(f"{save.title()} {getattr(sheet, save) or 0:+}" for save in SAVES)
    grapple = parts_of(sheet)["grapple"].value if sheet.grapple is None else sheet.grapple
    yield Line(
        f"hp {sheet.hp} · AC {sheet.ac}, touch {sheet.touch_ac}, flat {sheet.flat_ac} · {saves}",
        "good",
    )
    yield Line(
        f"base attack {sheet.bab:+}, grapple {grapple:+} · init {sheet.init:+} · {sheet.speed} ft."
        + (f" · slots {'/'.join(map(str, sheet.slots))}" if sheet.slots else ""),
        "good",
    )
    yield Line(", ".join(f"{each.title()} {sheet.score(each) or '-'}" for each in SCORES), "good")
    for attack in sheet.attacks:
        yield Line(describe_attack(attack), "good")


def doubts(sheet: Sheet, spells: Content) -> Iterator[str]:
    """Yields what the rules wouldn't allow. The GM's word stands all the same."""
    for feat in dict.fromkeys(sheet.feats):
        if lacking := unmet(sheet, feat):
            yield f"{feat} needs {listed(lacking)}."
    if (most := _most_feats(sheet)) is not None and len(sheet.feats) > most:
        yield f"These levels bring {counted(most, 'feat')}, not {len(sheet.feats)}."
    for name in dict.fromkeys(each.name for each in sheet.classes if each.name in CLASSES):
        if lacking := unmet_for_class(sheet, name):
            yield f"The {name} needs {listed(lacking)}."
        if sheet.class_level(name) > (last := CLASSES[name].last_level):
            yield f"The {name}'s table ends at level {last}."
    yield from _of_gear(sheet)
    yield from _of_spells(sheet, spells)


def _most_feats(sheet: Sheet) -> int | None:
    """Returns how many feats it may list, if its race and classes tell. War brings two."""
    known = (
        each.name in CLASSES and CLASSES[each.name].kind != "prestige" for each in sheet.classes
    )
    if sheet.racial_hit_dice or not all(known):
        return None
    by_class = sum(
        level <= sheet.class_level(name) for name in CLASSES for level in CLASSES[name].bonus_feats
    )
    by_birth = sheet.race in (None, "human")
    return 1 + sheet.level // 3 + by_class + by_birth + 2 * ("war" in sheet.domains)


def _of_gear(sheet: Sheet) -> Iterator[str]:
    for piece in weapons_ready(sheet):
        if piece.weapon and not is_proficient(sheet, piece.weapon, piece.weapon.attacks[0]):
            yield f"Not proficient with the {piece.name}: -4 on attacks."
    if penalty := unfamiliar_armor_penalty(sheet):
        yield f"Not proficient with this armor or shield: -{penalty} on attacks."
    if stowed := [piece.name for piece in sheet.gear if piece.stowed]:
        yield f"Carried, and not in use: {listed(stowed)}."


def _of_spells(sheet: Sheet, spells: Content) -> Iterator[str]:
    by_table = dict(enumerate(class_slots(sheet)))
    for level, names in sorted(sheet.prepared.items()):
        room = by_table.get(level, 0)
        if by_table and len(names) > room and not (room and sheet.magic == "spontaneous"):
            yield f"Its classes give {counted(room, 'slot')} of level {level}, not {len(names)}."
        for name in dict.fromkeys(each for each in names if each in spells.names()):
            if is_off_list(sheet, Ability(name, levels=spells.levels(name))):
                yield f"{name.capitalize()} is on none of its lists."
    if sheet.casting and (score := sheet.score(sheet.casting) or 0) < 9 + len(sheet.slots):
        yield f"{sheet.casting.title()} {score} casts no spell of level {max(0, score - 9)}."
    given_up = 1 if sheet.school == "divination" else 2
    if sheet.school and (
        len(sheet.barred) != given_up or {sheet.school, "divination"} & {*sheet.barred}
    ):
        yield f"This specialist gives up {counted(given_up, 'other school')}, and never divination."
    if len(sheet.domains) > 2:
        yield "A cleric has two domains."
