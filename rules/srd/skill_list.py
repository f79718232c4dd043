"""The skills, the score that each goes by, and what a sheet's parts add to one."""

from rules.features.held import held_by
from rules.gear.wielding import unfamiliar_armor_penalty
from rules.gear.worn import check_penalty
from rules.model.base import Score
from rules.model.predicates import ANY_TIME, Situation
from rules.model.sheet import Sheet, plain_name
from rules.srd.natures import grapple_size_modifier, size_of
from rules.stacking import Total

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
# How many times the armor check penalty counts.
_HAMPERED = {"swim": 2} | dict.fromkeys(
    (
        *("balance", "climb", "escape artist", "hide", "jump", "move silently"),
        *("sleight of hand", "tumble"),
    ),
    1,
)
# The skills in which 5 ranks give +2 on every check of another.
_SYNERGIES = {
    "balance": ("tumble",),
    "diplomacy": ("bluff", "knowledge nobility and royalty", "sense motive"),
    "gather information": ("knowledge local",),
    "intimidate": ("bluff",),
    "jump": ("tumble",),
    "knowledge nature": ("survival",),
    "ride": ("handle animal",),
    "sleight of hand": ("bluff",),
    "spellcraft": ("knowledge arcana",),
    "tumble": ("jump",),
}


def figure_for(figures: dict[str, int], skill: str) -> int | None:
    return next((figure for name, figure in figures.items() if plain_name(name) == skill), None)


def situation_with(skill: str, around: Situation = ANY_TIME) -> Situation:
    """Describes a check. A modifier may name its skill after `with` or after `vs`."""
    names = {
        skill,
        skill.replace(" ", "-"),
        *(each for each in WITH_FIELDS if skill.startswith(each)),
    }
    return Situation(around.using | names, around.against | names, around.words)


def score_of(sheet: Sheet, skill: str) -> Score | None:
    """Returns the score that a skill goes by, or None for a skill of the GM's own."""
    if skill == "concentration" and sheet.score("con") is None:
        return "cha"
    return SKILLS.get(skill) or SKILLS.get(skill.partition(" ")[0])


def skill_parts(sheet: Sheet, skill: str, around: Situation = ANY_TIME) -> Total:
    """Returns a skill's bonus from ranks, score, synergy, size, armor and features."""
    score = score_of(sheet, skill)
    related = (figure_for(sheet.skills, each) or 0 for each in _SYNERGIES.get(skill, ()))
    is_unhampered_move = score == "dex" and skill not in _HAMPERED
    return (
        Total(())
        .plus("ranks", figure_for(sheet.skills, skill) or 0)
        .plus((score or "").title(), sheet.modifier(score) if score else 0)
        .plus("synergy", 2 * sum(ranks >= 5 for ranks in related))
        .plus("size", -grapple_size_modifier(size_of(sheet)) if skill == "hide" else 0)
        .plus("armor", -_HAMPERED.get(skill, 0) * check_penalty(sheet))
        .plus("unfamiliar armor", -unfamiliar_armor_penalty(sheet) if is_unhampered_move else 0)
        .joined(held_by(sheet).terms("skills", situation=situation_with(skill, around)))
    )
