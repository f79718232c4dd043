"""The vampire template."""

from msgspec.structs import replace

from rules.model.amounts import Reduction
from rules.model.base import Score
from rules.model.sheet import Sheet
from rules.monsters import template_parts as parts
from rules.srd.totals import shift_natural_armor, shift_save, shift_score

_GAINS: dict[Score, int] = {"str": 6, "dex": 4, "int": 2, "wis": 2, "cha": 4}
_NATURAL_ARMOR, _RACIAL_BONUS = 6, 8
_SKILLS: dict[str, Score] = {
    "bluff": "cha",
    "hide": "dex",
    "listen": "wis",
    "move silently": "dex",
    "search": "int",
    "sense motive": "wis",
    "spot": "wis",
}


def vampire(base: Sheet) -> Sheet:
    parts.require_type(base, ("humanoid", "monstrous humanoid"), "a vampire")
    sheet = shift_save(base, "fort", -base.modifier("con"))
    for score, points in _GAINS.items():
        sheet = shift_score(sheet, score, points)
    skills = {
        skill: base.checks.get(skill, base.modifier(score)) + _GAINS[score] // 2 + _RACIAL_BONUS
        for skill, score in _SKILLS.items()
    }
    sheet = replace(
        shift_natural_armor(sheet, _NATURAL_ARMOR),
        ac_parts=base.ac_parts | {"natural": base.ac_parts.get("natural", 0) + _NATURAL_ARMOR},
        type="undead",
        subtypes=parts.joined(base.subtypes, f"augmented-{base.type.replace(' ', '-')}"),
        align=parts.AS_EVIL[(base.align or "N")[0]],
        hp=parts.hit_points_of_d12s(base.level),
        hit_dice=f"{base.level}d12",
        scores=sheet.scores | {"con": None},
        cr=parts.raised_rating(base.cr, 2),
        fast_healing=max(base.fast_healing, 5),
        senses=parts.joined(base.senses, parts.DARKVISION),
        traits=parts.joined(base.traits, "harmed-by-sunlight"),
        checks=base.checks | skills,
    )
    sheet = parts.with_resistance(parts.with_slam(_with_feats(sheet)), 10, "cold", "electricity")
    return parts.with_magic_reduction(sheet, Reduction(10, (("silver", "magic"),)))


def _with_feats(sheet: Sheet) -> Sheet:
    had = {feat.lower() for feat in sheet.feats}
    if "improved initiative" not in had:
        sheet = replace(sheet, init=sheet.init + 4)
    if "lightning reflexes" not in had:
        sheet = shift_save(sheet, "ref", 2)
    if "alertness" not in had:
        alert = {skill: sheet.checks[skill] + 2 for skill in ("listen", "spot")}
        sheet = replace(sheet, checks=sheet.checks | alert)
    feats = ["Alertness", "Combat Reflexes", "Improved Initiative", "Lightning Reflexes"]
    if (sheet.score("dex") or 0) >= 13:
        feats.append("Dodge")
    return replace(sheet, feats=(*sheet.feats, *(f for f in feats if f.lower() not in had)))
