"""What a creature adds to a skill or ability check, and who wins an opposed one."""

from collections.abc import Sequence

from msgspec import Struct

from rules.features.favored import FAVORED_SKILLS, favored_enemies
from rules.model.base import SCORES, CreatureId, Score, modifier_of
from rules.model.sheet import Sheet, plain_name
from rules.srd.checks import roll_d20
from rules.srd.natures import grapple_size_modifier, groups_of, size_of
from rules.stacking import Total
from rules.stats import Stats
from rules.table import Table

_SKILLS_BY_SCORE: dict[Score, tuple[str, ...]] = {
    "str": ("climb", "jump", "swim"),
    "dex": (
        *("balance", "escape artist", "hide", "move silently", "open lock", "ride"),
        *("sleight of hand", "tumble", "use rope"),
    ),
    "con": ("concentration",),
    "int": (
        *("appraise", "craft", "decipher script", "disable device", "forgery", "knowledge"),
        *("search", "spellcraft"),
    ),
    "wis": ("heal", "listen", "profession", "sense motive", "spot", "survival"),
    "cha": (
        *("bluff", "diplomacy", "disguise", "gather information", "handle animal"),
        *("intimidate", "perform", "use magic device"),
    ),
}
SKILLS = {skill: score for score, skills in _SKILLS_BY_SCORE.items() for skill in skills}
WITH_FIELDS = ("craft", "knowledge", "perform", "profession")
_PAIRS = {"spot": "hide", "listen": "move silently", "sense motive": "bluff"}
OPPOSITES = _PAIRS | {second: first for first, second in _PAIRS.items()}
_PENALTIES = {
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


def figure_for(figures: dict[str, int], skill: str) -> int | None:
    return next((figure for name, figure in figures.items() if plain_name(name) == skill), None)


def is_trained(sheet: Sheet, skill: str) -> bool:
    return figure_for(sheet.checks, skill) is not None or bool(figure_for(sheet.skills, skill))


def ability_total(stats: Stats, score: Score) -> Total:
    return stats.check(modifier_of(stats.score(score)))


def skill_total(stats: Stats, skill: str) -> Total:
    """Returns a skill's bonus, from the sheet's total or else from ranks and the score.

    A score's name gives its ability check.
    """
    if skill in SCORES:
        return ability_total(stats, skill)
    sheet = stats.sheet
    score = SKILLS.get(skill) or SKILLS.get(skill.partition(" ")[0])
    base = (
        sheet.heal
        if skill == "heal" and sheet.heal is not None
        else figure_for(sheet.checks, skill)
    )
    ranks = figure_for(sheet.skills, skill) or 0
    if score is None:
        return stats.check(ranks if base is None else base)
    if skill == "concentration" and sheet.score("con") is None:
        score = "cha"
    hiding = -grapple_size_modifier(size_of(sheet)) if skill == "hide" else 0
    if base is None:
        base = ranks + sheet.modifier(score) + hiding
    total = stats.skill(base, score, (skill, skill.replace(" ", "-")))
    if skill == "hide":
        total = total.plus("size", -grapple_size_modifier(stats.size) - hiding)
    penalties = (
        {"blinded": _BLIND_PENALTY} if score in ("str", "dex") else _PENALTIES.get(skill, {})
    )
    for condition in stats.conditions:
        total = total.plus(condition, penalties.get(condition, 0))
    return total


def roller(stats: Stats, skill: str, rivals: Sequence[Sheet] = ()) -> Roller:
    name = " ".join(word if word == "of" else word.title() for word in skill.split())
    side = Roller(stats.creature.id, f"{name} check", skill_total(stats, skill))
    if skill not in FAVORED_SKILLS or not rivals:
        return side
    # One roll stands against them all, so it gets the bonus that holds for them all.
    return side.plus("favored enemy", min(_favor(stats.sheet, rival) for rival in rivals))


def _favor(ranger: Sheet, rival: Sheet) -> int:
    bonuses = favored_enemies(ranger)
    return max(bonuses.get(group, 0) for group in groups_of(rival))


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
