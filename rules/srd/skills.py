"""What a creature adds to a skill or ability check, and who wins an opposed one."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from rules.model.base import SCORES, CreatureId, modifier_of
from rules.model.commands import Healer
from rules.model.predicates import ANY_TIME, Situation
from rules.model.sheet import Sheet
from rules.srd.checks import roll_d20
from rules.srd.natures import grapple_size_modifier, groups_of, size_of
from rules.srd.skill_list import SKILLS as SKILLS
from rules.srd.skill_list import WITH_FIELDS as WITH_FIELDS
from rules.srd.skill_list import figure_for as figure_for
from rules.srd.skill_list import score_of, skill_parts
from rules.srd.skill_list import situation_with as situation_with
from rules.stacking import Total, total_of
from rules.stats import Stats
from rules.table import Table

_PAIRS = {"spot": "hide", "listen": "move silently", "sense motive": "bluff"}
OPPOSITES = _PAIRS | {second: first for first, second in _PAIRS.items()}
_BY_CONDITION = {
    "hide": {"invisible": 20},
    "spot": {"dazzled": -1, "fascinated": -4},
    "search": {"dazzled": -1, "blinded": -4},
    "listen": {"asleep": -10, "fascinated": -4},
}
_BLIND_PENALTY = -4  # on skills of Strength and Dexterity
_MOST_TIES = 10


class Roller(Struct, frozen=True):
    """One side of an opposed check. A spell's tentacle is nobody."""

    who: CreatureId | None
    purpose: str
    bonus: Total

    def plus(self, label: str, amount: int) -> "Roller":
        return Roller(self.who, self.purpose, self.bonus.plus(label, amount))


def is_trained(sheet: Sheet, skill: str) -> bool:
    return figure_for(sheet.checks, skill) is not None or bool(figure_for(sheet.skills, skill))


def skill_total(stats: Stats, skill: str, around: Situation = ANY_TIME) -> Total:
    """Returns a skill's bonus, from the sheet's total or else from ranks and the score.

    A score's name gives its ability check.
    """
    sheet, situation = stats.sheet, situation_with(skill, around)
    if skill in SCORES:
        return stats.check(modifier_of(stats.score(skill)), situation)
    score, base = score_of(sheet, skill), figure_for(sheet.checks, skill)
    if skill == "heal" and sheet.heal is not None:
        base = sheet.heal
    if base is None:
        base = skill_parts(sheet, skill, around).value
    if score is None:
        return stats.check(base, situation)
    total = stats.skill(base, score, situation)
    if skill == "hide":
        grown = grapple_size_modifier(stats.size) - grapple_size_modifier(size_of(sheet))
        total = total.plus("size", -grown)
    if skill == "jump":
        total = total.plus("speed", _for_speed(stats.speed().value) - _for_speed(sheet.speed))
    changes = _BY_CONDITION.get(skill, {})
    if score in ("str", "dex"):
        changes = changes | {"blinded": _BLIND_PENALTY}
    for condition in stats.conditions:
        total = total.plus(condition, changes.get(condition, 0))
    return total


def _for_speed(feet: int) -> int:
    """Returns what a speed adds to Jump: 4 for each 10 ft. above 30, and -6 for each below."""
    return (feet - 30) // 10 * 4 if feet >= 30 else (30 - feet) // 10 * -6


def roller(
    stats: Stats, skill: str, rivals: Sequence[Sheet] = (), around: Situation = ANY_TIME
) -> Roller:
    name = " ".join(word if word == "of" else word.title() for word in skill.split())
    # One roll stands against all the rivals, so it gets the bonus that holds for them all.
    each_one = [replace(around, against=around.against | groups_of(each)) for each in rivals]
    totals = (skill_total(stats, skill, situation) for situation in each_one or [around])
    return Roller(stats.creature.id, f"{name} check", min(totals, key=lambda total: total.value))


def roll(table: Table, side: Roller, dc: int | None = None) -> int:
    """Rolls one side's check, and returns the total."""
    return roll_d20(table, side.who, "check", side.purpose, side.bonus, dc).total


def wins(table: Table, actor: Roller, other: Roller, lead: int) -> bool:
    """Returns whether the actor wins. A tie goes to the higher modifier, then to a new roll."""
    lead = lead or actor.bonus.value - other.bonus.value
    for _ in range(_MOST_TIES):
        if lead:
            break
        lead = roll(table, actor) - roll(table, other)
    return lead > 0


def opposed(table: Table, actor: Roller, other: Roller) -> bool:
    return wins(table, actor, other, roll(table, actor) - roll(table, other))


def heal_check(table: Table, patient: CreatureId, healer: Healer, dc: int, purpose: str) -> bool:
    bonus = total_of("sheet", healer.bonus or 0)
    if healer.by is not None and healer.bonus is None:
        bonus = skill_total(table.stats(healer.by), "heal")
    roller, whose = (patient, "a helper's ") if healer.by is None else (healer.by, "")
    return roll_d20(table, roller, "check", f"{whose}Heal check for {purpose}", bonus, dc).passed
