"""What a sheet's Hit Dice and class levels give: hit points, base attack and base saves."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from rules.dice import Dice
from rules.features.held import held_by
from rules.model.base import SAVES, Save, Score
from rules.model.feature import Progression
from rules.model.sheet import Sheet
from rules.srd.classes import (
    LAST_CLASS_LEVEL,
    TYPES,
    base_attack,
    base_save,
    class_table,
    progression_of,
)
from rules.srd.natures import size_of
from rules.stacking import Term, Total

SAVE_SCORES: dict[Save, Score] = {"fort": "con", "ref": "dex", "will": "wis"}
_CONSTRUCT_HP = (0, 0, 0, 10, 20, 30, 40, 60, 80)  # by size
_AUGMENTED = "augmented-"


def original_type(sheet: Sheet) -> str:
    """Returns the type that it had before any template, which its own Hit Dice go by."""
    marks = (each for each in sheet.subtypes if each.startswith(_AUGMENTED))
    return next(marks, sheet.type).removeprefix(_AUGMENTED).replace("-", " ")


def racial_table(sheet: Sheet) -> Progression:
    """Returns what its own Hit Dice are worth. Where a type's saves vary, its totals tell."""
    kind, dice = original_type(sheet), sheet.racial_hit_dice
    table = TYPES.get(kind, TYPES["humanoid"])
    if not table.saves_vary or not dice:
        return table
    no_good_save = replace(table, good_saves=())
    lead = base_save(dice, good=True) - base_save(dice, good=False)
    good = tuple(
        save
        for save in SAVES
        if 2 * ((getattr(sheet, save) or 0) - save_parts(sheet, save, no_good_save).value) > lead
    )
    # A single humanoid Hit Die is most often a warrior's.
    attack = "good" if sheet.level == sheet.bab == 1 else table.attack
    return replace(table, good_saves=good, attack=attack)


def _tables(sheet: Sheet, racial: Progression) -> Iterator[tuple[str, Progression, int]]:
    """Yields each source of base figures with its levels, short of the epic ones.

    A sheet that gives no `hit_dice` has a level and no more, which brings no base figure.
    """
    if sheet.racial_hit_dice and sheet.hit_dice:
        yield (
            f"{sheet.racial_hit_dice} {original_type(sheet)} Hit Dice",
            racial,
            sheet.racial_hit_dice,
        )
    room, levels = LAST_CLASS_LEVEL - sheet.racial_hit_dice, Counter[str]()
    for taken in sheet.classes:
        levels[taken.name] += max(0, min(taken.levels, room))
        room -= taken.levels
    for name, count in levels.items():
        if table := progression_of(sheet, name):
            yield f"{name} {count}", table, count


def _epic_levels(sheet: Sheet) -> range:
    return range(max(LAST_CLASS_LEVEL, sheet.racial_hit_dice) + 1, sheet.level + 1)


def base_attack_parts(sheet: Sheet, racial: Progression) -> Total:
    terms = (
        Term(name, base_attack(table, levels)) for name, table, levels in _tables(sheet, racial)
    )
    return Total(tuple(terms)).plus("epic levels", sum(each % 2 for each in _epic_levels(sheet)))


def base_save_parts(sheet: Sheet, save: Save, racial: Progression) -> Total:
    terms = (
        Term(name, base_save(levels, good=save in table.good_saves))
        for name, table, levels in _tables(sheet, racial)
    )
    return Total(tuple(terms)).plus("epic levels", sum(1 - n % 2 for n in _epic_levels(sheet)))


def save_parts(sheet: Sheet, save: Save, racial: Progression) -> Total:
    score = SAVE_SCORES[save]
    return (
        base_save_parts(sheet, save, racial)
        .plus(score_label(sheet, score), sheet.modifier(score))
        .joined(held_by(sheet).terms(save, "saves"))
    )


def score_label(sheet: Sheet, score: Score) -> str:
    return f"{score.title()} {sheet.score(score)}"


def _dice_in_order(sheet: Sheet) -> list[int]:
    """Returns the sides of each Hit Die, its own before its classes'."""
    kind = original_type(sheet)
    if sheet.type == "undead" and kind != "undead":
        return [TYPES["undead"].hit_die] * sheet.level
    dice = [TYPES.get(kind, TYPES["humanoid"]).hit_die] * sheet.racial_hit_dice
    for taken in sheet.classes:
        table = progression_of(sheet, taken.name) or class_table(taken.name)
        dice += [table.hit_die] * taken.levels
    return dice


def bare_hit_dice(sheet: Sheet) -> Dice:
    return Dice(tuple((count, sides) for sides, count in Counter(_dice_in_order(sheet)).items()), 0)


def rollable(sheet: Sheet) -> str:
    """Returns the dice whose average is its hit points."""
    average = sum(sides + 1 for sides in _dice_in_order(sheet)) // 2
    return str(bare_hit_dice(sheet).plus(sheet.hp - average))


def hit_point_parts(sheet: Sheet) -> Total:
    dice = _dice_in_order(sheet)
    full = dice.pop(0) if sheet.hp_by == "full-first-die" else 0
    average = sum(sides + 1 for sides in dice) // 2
    return (
        Total(())
        .plus("the first Hit Die, at its highest", full)
        .plus(f"the average of {len(dice)} Hit {'Die' if len(dice) == 1 else 'Dice'}", average)
        .plus(score_label(sheet, "con"), sheet.level * sheet.modifier("con"))
        .at_least(sheet.level, "at least 1 a Hit Die")
        .plus("a construct's size", _CONSTRUCT_HP[size_of(sheet)] * (sheet.type == "construct"))
        .joined(held_by(sheet).terms("max_hp"))
    )
