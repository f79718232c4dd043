"""What a sheet lacks for a feat or a class. Each lack is a phrase, such as `base attack +4`."""

import re

from rules.features.held import held_by
from rules.model.base import SCORES, SIZES
from rules.model.sheet import Sheet, plain_name
from rules.parts.casting import casting_classes, slots_by_class
from rules.srd.classes import CLASSES
from rules.srd.natures import size_of
from tracker.content.feature_books import books
from tracker.content.stepped import tables_of
from tracker.sheets.phrases import split_list

_FIGURE = re.compile(r"(?P<name>.+?) \+?(?P<least>\d+)(?P<ranks> ranks?)?")


def unmet(sheet: Sheet, feat: str) -> list[str]:
    """Returns the feat's prerequisites that the sheet doesn't meet."""
    tables, (entry, chosen) = tables_of("prerequisites"), books().feat_in(feat)
    name = entry.name if entry else ""
    waivers = (need for need, feats in tables["waivers"].items() if name in split_list(feats))
    if any(_is_met(sheet, need) for need in waivers):
        return []
    return _lacking(sheet, tables["feats"].get(name, "").replace("*", chosen))


def unmet_for_class(sheet: Sheet, name: str) -> list[str]:
    """Returns the class's requirements that the sheet doesn't meet."""
    return _lacking(sheet, tables_of("prerequisites")["classes"].get(name, ""))


def _lacking(sheet: Sheet, needs: str) -> list[str]:
    return [
        need
        for need in split_list(needs)
        if not any(_is_met(sheet, each) for each in need.lower().split(" or "))
    ]


def _is_met(sheet: Sheet, need: str) -> bool:
    if need.startswith("not "):
        return not _is_met(sheet, need.removeprefix("not "))
    if need.startswith("size "):
        return size_of(sheet) >= SIZES.index(need.removeprefix("size "))
    if found := _FIGURE.fullmatch(need):
        if not found["ranks"]:
            return _figure(sheet, found["name"]) >= int(found["least"])
        skill = plain_name(found["name"])
        ranks = (n for name, n in sheet.skills.items() if plain_name(name).startswith(skill))
        # A sheet that lists no ranks at all leaves them to the player.
        return not sheet.skills or max(ranks, default=0) >= int(found["least"])
    held = held_by(sheet)
    had = (
        sheet.align or "N",
        *held.own_words,
        *sheet.feats,
        *(each.name for each in held.features),
    )
    return plain_name(need) in map(plain_name, had)


def _figure(sheet: Sheet, name: str) -> int:
    if source := re.fullmatch(r"(arcane|divine) spells of level", name):
        by_class = slots_by_class(sheet).items()
        levels = (n for each, slots in by_class if CLASSES[each].source == source[1] for n in slots)
        return max(levels, default=0)
    figures: dict[str, int] = {
        **{score: sheet.score(score) or 0 for score in SCORES},
        "base attack": sheet.bab,
        "level": sheet.level,
        "caster level": sheet.caster_level or max(casting_classes(sheet).values(), default=0),
    }
    return figures.get(name, sheet.class_level(name.removesuffix(" level")))
