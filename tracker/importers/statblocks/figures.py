"""A block's plain numbers, as keys of the sheet notation. What isn't there is left out."""

import re

from rules.model.base import SAVES, SCORES
from rules.refusal import Refusal
from tracker.sheets.phrases import first_group, split_list

_NUMBER = r"(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)"
_HIT_DIE = r"(?i)(?:(\d+/\d+) ?|(\d{1,4}))?d(\d{1,3})\b"
_AC_PARTS = {
    "natural": "natural",
    "deflection": "deflection|ring of protection",
    "shield": "shield|buckler",
    "armor": "armou?r|mail|plate|leather|chain|hide|padded|bracers",
}


def figures_in(fields: dict[str, str]) -> dict[str, str]:
    values = _hit_points(fields) | _armor_class(fields) | _saves(fields)
    for score in SCORES:
        if score in fields:
            values[score] = first_group(r"^(?:- )?(\d+)", fields[score]) or "-"
    for key in ("init", "bab", "pp"):
        values[key] = _signed(fields.get(key, ""))
    values["speed"] = first_group(r"(\d+)", fields.get("speed", ""))
    values["cr"] = first_group(r"^(\d+(?:[/.]\d+)?)", fields.get("cr", ""))
    skills, _, feats = fields.get("skills", "").partition(";")
    values["heal"] = first_group(r"(?i)\bheal ([+-] ?\d+)", skills)
    values["feats"] = ", ".join(map(_feat, split_list(fields.get("feats", feats))))
    return {key: value for key, value in values.items() if value}


def _signed(text: str) -> str:
    return first_group(r"^([+-]? ?\d+)", text)


def _feat(text: str) -> str:
    """A raised B marks a bonus feat, and links leave spaces behind."""
    return re.sub(r"(?<=[a-z)]) ?(?:B|\(B\))$|(?<=\() | (?=-)", "", text.rstrip("."))


def _hit_points(fields: dict[str, str]) -> dict[str, str]:
    dice_text, hp_text = (fields.get(key, "").partition(";")[0] for key in ("hit_dice", "hp"))
    printed = re.findall(rf"(?i)(?<![\d,])({_NUMBER}) ?(?:hp|hit points)\b", dice_text)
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
    """`4d8+19 plus 4d12+16 (79 hp)`, `(3d8)+(7d10)+40`, `1/2 d8` or `4 HD`."""
    groups = re.findall(_HIT_DIE, text)
    if not groups:
        return {"level": first_group(r"(?i)^(\d+)(?: ?HD| ?\(|$)", text)}
    level = sum(int(count or 1) for fraction, count, _ in groups if not fraction)
    if any(fraction for fraction, _, _ in groups):
        return {"level": str(max(1, level))}
    terms = re.sub(r"(?i)\((?:hp )?[\d,]+ ?(?:hp)?\)|^\d+ HD[;,]|[() ]", "", text)
    terms = re.sub(r"(?i)plus|and", "+", terms)
    return {"level": str(level), "hit_dice": first_group(r"(?i)^([\dd+-]*\d)", terms)}


def _armor_class(fields: dict[str, str]) -> dict[str, str]:
    text = fields.get("ac", "")
    values = {"ac": _signed(text)}
    for key, label in (("touch", "touch"), ("flat", "flat[- ]*foot(?:ed)?|flat|ff")):
        aside = re.search(
            rf"(?i)\b(?:{label})(?: ac)?:? (-?\d+)|[ (](-?\d{{1,3}}) (?:{label})\b", text
        )
        values[key] = _signed(fields.get(key, "")) or (aside[1] or aside[2] if aside else "")
    values["ac_parts"] = _ac_parts(first_group(r"\(([^()]*)", f"{text} {fields.get('flat', '')}"))
    if "flat" in fields and not values["flat"]:  # A dash: it is never flat-footed.
        values |= {"flat": values["ac"], "traits": "uncanny-dodge"}
    return values


def _ac_parts(text: str) -> str:
    parts: dict[str, str] = {}
    for amount, source in re.findall(r"(?:^|,) ?\+(\d+) ([^,]*)", text.lower()):
        for kind, pattern in _AC_PARTS.items():
            if re.search(pattern, source):
                parts.setdefault(kind, amount)
                break
    return ", ".join(f"{kind}:{amount}" for kind, amount in parts.items())


def _saves(fields: dict[str, str]) -> dict[str, str]:
    in_order = re.match(
        r"(?i)F? ?([+-]\d+)[ ,/]+R? ?([+-]\d+)[ ,/]+W? ?([+-]\d+)", fields.get("saves", "")
    )
    values: dict[str, str] = dict(zip(SAVES, in_order.groups(), strict=True)) if in_order else {}
    return values | {save: _signed(fields[save]) or "-" for save in SAVES if save in fields}
