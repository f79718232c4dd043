"""A sheet's figures as its parts make them, and the one way in which a change moves them.

A sheet stores totals. When its parts change, each total moves by as much as the worked-out figure
does, so whatever a typed total holds beyond the parts stays in it.
"""

from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from rules.dice import parse_dice
from rules.features.held import held_by
from rules.model.base import SAVES, SCORES, Score
from rules.model.feature import Progression
from rules.model.predicates import Situation
from rules.model.sheet import Sheet, plain_name
from rules.parts.armor import (
    armor_class_parts,
    base_speed,
    speed_parts,
    with_armor_noted,
    with_moved_deflection,
)
from rules.parts.attacks import with_moved_attacks, with_new_weapons
from rules.parts.casting import moved_caster_level, with_moved_slots
from rules.parts.hit_dice import (
    bare_hit_dice,
    base_attack_parts,
    hit_point_parts,
    racial_table,
    save_parts,
    score_label,
)
from rules.srd.classes import progression_of
from rules.srd.natures import grapple_size_modifier, size_of
from rules.srd.skill_list import skill_parts
from rules.stacking import Total

_GRAPPLING = Situation.of(using=("grapple",))


def parts_of(sheet: Sheet, racial: Progression | None = None) -> dict[str, Total]:
    """Returns each figure as the parts make it, with labelled terms, by the sheet's field."""
    racial, held, nothing = racial or racial_table(sheet), held_by(sheet), Total(())
    return {
        "hp": hit_point_parts(sheet),
        "bab": base_attack_parts(sheet, racial),
        **{save: save_parts(sheet, save, racial) for save in SAVES},
        "ac": armor_class_parts(sheet, "ac"),
        "touch": armor_class_parts(sheet, "touch"),
        "flat": armor_class_parts(sheet, "flat"),
        "init": nothing.plus(score_label(sheet, "dex"), sheet.modifier("dex")).joined(
            held.terms("init")
        ),
        "speed": speed_parts(sheet, base_speed(sheet)),
        "grapple": nothing.plus("base attack", sheet.bab)
        .plus(score_label(sheet, "str"), sheet.modifier("str"))
        .plus("size", grapple_size_modifier(size_of(sheet)))
        .joined(held.terms("grapple", situation=_GRAPPLING)),
    }


def follow(before: Sheet, after: Sheet, given: Collection[str] = ()) -> Sheet:
    """Returns `after` with its totals moved by the change in parts since `before`.

    `given` names the fields and scores that were typed with the change, which stand.
    """
    before, given = _as_starting_point(_with_new_tables(before, after), after, given)
    noted = with_armor_noted(before, after)
    sheet = replace(noted, max_dex=after.max_dex) if "max_dex" in given else noted
    sheet = with_moved_deflection(before, _with_moved_scores(before, sheet, given))
    racial = racial_table(before)
    if "bab" not in given:
        old, new = (base_attack_parts(each, racial).value for each in (before, sheet))
        sheet = replace(sheet, bab=max(min(0, sheet.bab), sheet.bab + new - old))
    was, now = parts_of(before, racial), parts_of(sheet, racial)
    change = {name: now[name].value - was[name].value for name in now}
    moved = _moved_totals(before, sheet, change) | _moved_acs(before, sheet, change, given)
    sheet = replace(sheet, **{name: moved[name] for name in moved if name not in given})
    if "hit_dice" not in given:
        sheet = replace(sheet, hit_dice=_moved_hit_dice(before, sheet, change["hp"]))
    if "slots" not in given:
        sheet = with_moved_slots(before if after.slots == before.slots else after, sheet)
    if "attacks" in given or "full_attacks" in given:
        return with_new_weapons(before, sheet)
    return with_moved_attacks(before, sheet)


def _with_new_tables(before: Sheet, after: Sheet) -> Sheet:
    """Adds the table of a class that had none, as its typed totals count those levels already."""
    new = [x for x in after.features if x.progression and not progression_of(before, x.of)]
    return replace(before, features=(*before.features, *new)) if new else before


def _as_starting_point(
    before: Sheet, after: Sheet, given: Collection[str]
) -> tuple[Sheet, Collection[str]]:
    """Sets aside what only names a part that the totals hold already."""
    was, now = ((each.level, each.hit_dice, each.classes) for each in (before, after))
    if "type" in given and was == now:
        con = (before if "con" in given else after).score("con")
        before = replace(before, type=after.type, scores={**before.scores, "con": con})
    if not after.classes and ("level" in given or "hit_dice" in given):
        before = replace(before, level=after.level, hit_dice=after.hit_dice, classes=())
    if after.race and not before.race and after.race in before.subtypes:
        before = before.with_features(tuple(f for f in after.features if f.kind == "race"))
    if not (before.classes or before.hit_dice) and after.racial_hit_dice < before.level:
        worked = parts_of(before)
        typed = (n for n in ("hp", "bab", *SAVES) if getattr(before, n) != worked[n].value)
        given = (*given, *typed, *(("attacks",) if before.attacks else ()))
    return before, given


def with_score(sheet: Sheet, score: Score, points: int | None) -> Sheet:
    """Returns the sheet with a new score, and all that follows from it."""
    return follow(sheet, replace(sheet, scores={**sheet.scores, score: points}))


def shift_score(sheet: Sheet, score: Score, points: int) -> Sheet:
    """Raises or lowers a score for good. Having no score stays so."""
    old = sheet.score(score)
    return sheet if old is None or not points else with_score(sheet, score, max(0, old + points))


def _with_moved_scores(before: Sheet, sheet: Sheet, given: Collection[str]) -> Sheet:
    old, new, scores = held_by(before), held_by(sheet), dict(sheet.scores)
    for score in SCORES:
        points, change = sheet.score(score), new.total(score) - old.total(score)
        if change and points is not None and score not in given:
            scores[score] = max(1, points + change)
    return sheet if scores == sheet.scores else replace(sheet, scores=scores)


def _moved_totals(before: Sheet, sheet: Sheet, change: dict[str, int]) -> dict[str, Any]:
    def skill(name: str, total: int) -> int:
        return total + skill_parts(sheet, name).value - skill_parts(before, name).value

    totals = {name: getattr(sheet, name) for name in (*SAVES, "init", "grapple")}
    slower = speed_parts(before, base := base_speed(before)).value - speed_parts(sheet, base).value
    sharper = sheet.modifier(score) - before.modifier(score) if (score := sheet.casting) else 0
    return {
        **{name: total + change[name] for name, total in totals.items() if total is not None},
        "hp": max(min(sheet.level, sheet.hp), sheet.hp + change["hp"]),
        "speed": max(0, sheet.speed - slower),
        "heal": None if sheet.heal is None else skill("heal", sheet.heal),
        "checks": {name: skill(plain_name(name), total) for name, total in sheet.checks.items()},
        "caster_level": moved_caster_level(before, sheet),
        "spell_dc": sheet.spell_dc and max(0, sheet.spell_dc + sharper),
        "printed_dcs": {name: max(0, dc + sharper) for name, dc in sheet.printed_dcs.items()},
    }


def _moved_acs(
    before: Sheet, sheet: Sheet, change: dict[str, int], given: Collection[str]
) -> dict[str, Any]:
    """Returns the three ACs. One that followed from the others still does, if that is right."""
    step, dex = 0 if "ac" in given else change["ac"], before.dex_to_ac(before.modifier("dex"))
    ac = sheet.ac + step
    touch = (10 + dex if sheet.touch is None else sheet.touch) + change["touch"]
    flat = sheet.ac - max(0, dex) if sheet.flat is None else sheet.flat
    flat += change["flat"] - change["ac"] + step
    plain = replace(sheet, ac=ac, touch=None, flat=None)
    follows_dex = touch == 10 + sheet.dex_to_ac(sheet.modifier("dex"))
    if sheet.touch is None:
        touch = min(touch, ac)
    return {
        "ac": ac,
        "touch": None if sheet.touch is None and follows_dex else touch,
        "flat": None if sheet.flat is None and flat == plain.flat_ac else flat,
    }


def _moved_hit_dice(before: Sheet, sheet: Sheet, change: int) -> str | None:
    """Returns the dice for rolled hit points, whose average moves as the hit points do."""
    if sheet.hit_dice is None:
        return None
    dice, old, new = parse_dice(sheet.hit_dice), bare_hit_dice(before), bare_hit_dice(sheet)
    if old == new:
        return str(dice.plus(change)) if change else sheet.hit_dice
    was, now = (sum(n * (sides + 1) for n, sides in each.groups) // 2 for each in (old, new))
    return str(new.plus(dice.bonus + change + was - now))
