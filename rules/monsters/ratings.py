"""Challenge ratings, and how class levels change them."""

from rules.features.held import held_by
from rules.model.sheet import Sheet
from rules.srd.classes import class_table

_FRACTIONS = ("1/2", "1/3", "1/4", "1/6", "1/8", "1/10")  # the steps below 1


def whole_rating(rating: str) -> int:
    """Returns the number that an improvement adds to, which for any fraction is 0."""
    return 0 if "/" in rating else int(rating)


def raised_rating(rating: str | None, steps: int) -> str | None:
    return rating and (str(max(1, whole_rating(rating) + steps)) if steps else rating)


def rating_with_classes(model: Sheet, sheet: Sheet) -> str | None:
    """Returns the rating of a sheet that was made from a model by changing its class levels."""
    if not sheet.classes:
        return model.cr
    if sheet.racial_hit_dice:
        return raised_rating(model.cr, _worth(model, sheet) - _worth(model, model))
    # A race's own line shows in its warrior's rating. A weak race's holds only in NPC classes.
    racial = _rung(model.cr) - _as_a_character(model) if model.cr and model.classes else 0
    has_npc_levels_only = all(_is_npc_class(taken.name) for taken in sheet.classes)
    rung = _as_a_character(sheet) + (racial if has_npc_levels_only else max(0, racial))
    return str(rung) if rung > 0 else _FRACTIONS[min(-rung, len(_FRACTIONS) - 1)]


def _rung(rating: str) -> int:
    return -_FRACTIONS.index(rating) if rating in _FRACTIONS else whole_rating(rating)


def _is_npc_class(name: str) -> bool:
    return class_table(name).kind == "npc"


def _as_a_character(sheet: Sheet) -> int:
    return sheet.level - any(_is_npc_class(taken.name) for taken in sheet.classes)


def _worth(monster: Sheet, sheet: Sheet) -> int:
    """Returns what the sheet's class levels add to a monster's rating.

    Those that don't play to its strengths count half, until they match its own Hit Dice.
    """
    whole = halves = 0
    for name in {taken.name for taken in sheet.classes}:
        levels = sheet.class_level(name)
        if _is_npc_class(name):
            halved = levels
        else:
            halved = 0 if _is_associated(monster, name) else min(levels, sheet.racial_hit_dice)
        whole, halves = whole + levels - halved, halves + halved
    return whole + halves // 2


def _is_associated(monster: Sheet, class_name: str) -> bool:
    suits = class_table(class_name).suits
    if suits == "sneak":
        sneaks = any(each.trigger == "sneak" for each in monster.abilities)
        return sneaks or held_by(monster).total("sneak_dice") > 0
    return suits == "any" or class_name == monster.casts_as
