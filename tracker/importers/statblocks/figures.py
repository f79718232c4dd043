"""A block's plain numbers, as keys of the sheet notation. What isn't there is left out."""

import re

from rules.model.base import SAVES, SCORES
from rules.refusal import Refusal
from tracker.importers.findings import Findings
from tracker.sheets.phrases import first_group, is_nothing, mask_brackets, split_list

_NUMBER = r"(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)"
_SIGNED = r"^([+-]? ?\d+)"
_PATTERNS = {
    **dict.fromkeys(SCORES, r"^(?:- )?(\d+)"),
    **dict.fromkeys(("init", "bab", "pp"), _SIGNED),
    "speed": r"(\d+)",
    "cr": r"^(0?[.,]\d+|\d+(?:[/.]\d+)?)",
}
_LONGEST_FEAT = 6  # words
_NO_FEAT = r":|\d(?:st|nd|rd|th)?-|\dd\d|\d/\w|[+-]\d"
# The raised B of a bonus feat, and the spaces that links leave behind
_FEAT_MARKS = r"(?<=[a-z)]) ?(?:B|\(B\)|\[B\])$|(?<=\() | (?=-)"
_HIT_DIE = r"(?i)(?:(\d+/\d+|\b0[.,]\d+) ?|(\d{1,4}))?d(\d{1,3})\b"


def take_figures(fields: dict[str, str], found: Findings) -> None:
    found.take_all(_hit_points(fields) | _saves(fields))
    for key, pattern in _PATTERNS.items():
        if key in fields:
            found.take(key, first_group(pattern, fields[key]) or "-" * (key in SCORES))
    for way in ("fly", "swim"):
        found.take(way, first_group(rf"(?i)\b{way} (\d+)", fields.get("speed", "")))
    found.take("heal", first_group(r"(?i)\bheal ([+-] ?\d+)", fields.get("skills", "")))
    feats = []
    for item in split_list(fields.get("feats", ""), r"[,;]|\. (?=[A-Z])"):
        bare = re.sub(r"\(_*\)?", "", mask_brackets(item))
        if re.search(_NO_FEAT, bare) or len(bare.split()) > _LONGEST_FEAT:
            found.unread.append(item)
        elif not is_nothing(item.rstrip(".")):
            feat = re.sub(_FEAT_MARKS, "", item.rstrip(".").removeprefix("and "))
            # The SRD's tiger has this misprint.
            feats.append(feat.replace("Improved Natural Weapon", "Improved Natural Attack"))
    found.take("feats", ", ".join(feats))


def _hit_points(fields: dict[str, str]) -> dict[str, str]:
    dice_text, hp_text = (fields.get(key, "").partition(";")[0] for key in ("hit_dice", "hp"))
    printed = re.findall(
        rf"(?i)(?<![\d,])({_NUMBER}) ?(?:hp|hit points)\b", fields.get("hit_dice", "")
    )
    if len(printed) > 1:
        raise Refusal(
            "several creatures stand side by side here, but their columns have run together. "
            "Copy the table again with its tabs, or one creature at a time."
        )
    rolled_first = re.match(_HIT_DIE, hp_text)
    hp = "" if rolled_first else first_group(rf"^({_NUMBER})", hp_text)
    bracketed = first_group(
        rf"(?i)d\d[^()]{{0,60}}\((?:hp )?({_NUMBER})(?: ?hp)?\)", f"{dice_text} {hp_text}"
    )
    values = {"hp": printed[0] if printed else hp or bracketed}
    dice = dice_text or (
        hp_text if rolled_first else first_group(r"\(([^()]*)", fields.get("hp", ""))
    )
    return values | _hit_dice(dice)


def _hit_dice(text: str) -> dict[str, str]:
    """Reads such forms as `4d8+19 plus 4d12+16 (79 hp)`, `(3d8)+(7d10)+40`, `1/2 d8`, `4 HD`."""
    groups = re.findall(_HIT_DIE, text)
    if not groups:
        return {"level": first_group(r"(?i)^(\d+)(?: ?HD| ?\(|$)", text)}
    level = sum(int(count or 1) for fraction, count, _ in groups if not fraction)
    if any(fraction for fraction, _, _ in groups):
        return {"level": str(max(1, level))}
    # Brackets may hold the hit points or a class's name, or only group the dice.
    text = re.sub(r"(?i)\((?:hp )?[\d,]+ ?(?:hp|hit points)?\)|\([a-z ]+\)|[\d,]+ hp", "", text)
    terms = re.sub(r"(?i)^\d+ HD[;,]|[() ]", "", text)
    terms = re.sub(r"(?<=\d),(?=\d{3}\b)", "", terms)
    terms = re.sub(r"(?i)plus|and|,(?=\d+d)", "+", terms)
    return {"level": str(level), "hit_dice": first_group(r"(?i)^([\dd+-]*\d)", terms)}


def _saves(fields: dict[str, str]) -> dict[str, str]:
    in_order = re.match(
        r"(?i)F? ?([+-]\d+)[ ,/]+R? ?([+-]\d+)[ ,/]+W? ?([+-]\d+)", fields.get("saves", "")
    )
    values: dict[str, str] = dict(zip(SAVES, in_order.groups(), strict=True)) if in_order else {}
    return values | {s: first_group(_SIGNED, fields[s]) or "-" for s in SAVES if s in fields}
