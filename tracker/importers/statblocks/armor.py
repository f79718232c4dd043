"""A block's Armor Class, and what its printed parts say of touch and flat-footed AC."""

import re
from collections import Counter
from typing import NamedTuple

from rules.model.base import modifier_of
from rules.model.sheet import Sheet
from rules.parts.armor import armor_class_parts
from tracker.importers.findings import Findings
from tracker.sheets.phrases import first_group, mask_brackets, split_list

# The first pattern that fits decides, so "natural armor" stands before "armor".
_KINDS = {
    "natural": r"\bnat(?:ural)?\b|amulet|barkskin",
    "deflection": r"\bdef(?:l|lect|lection)?\b|\bring\b|shield of faith",
    "shield": r"shield|buckler",
    "armor": (
        r"armou?r|mail|plate|leather|chain|hide|padded|bracers|studded|scale|barding|splint|shirt"
    ),
    "dex": r"\bdex",
    "dodge": r"dodge|haste",
    "other": (
        r"size|insight|luck|profane|sacred|morale|competence|circumstance|\bwis|\bcha\b|monk"
        r"|class|rag(?:e|ing)"
    ),
}
_STACKING = ("natural", "deflection", "shield", "armor")
_ASIDES = {"touch": "touch", "flat": "flat[- ]*foot(?:ed)?|flat|ff"}


class _Part(NamedTuple):
    kind: str  # empty if it isn't known
    amount: int


def take_armor_class(fields: dict[str, str], found: Findings) -> None:
    """Takes the keys for AC. Parts that were needed and don't add up are unread."""
    text = fields.get("ac", "")
    values = {"ac": _figure(text)}
    for key, label in _ASIDES.items():
        aside = re.search(
            rf"(?i)\b(?:{label})(?: ac)?:? (-?\d+)|[ (](-?\d{{1,3}}) (?:{label})\b", text
        )
        values[key] = _figure(fields.get(key, "")) or (aside[1] or aside[2] if aside else "")
    if "flat" in fields and not values["flat"]:  # A dash: it is never flat-footed.
        values |= {"flat": values["ac"], "traits": "uncanny-dodge"}
    printed = _printed_parts(" ".join(fields.get(key, "") for key in ("ac", *_ASIDES)))
    gap = "," if "," in printed else r"(?<=[a-z]) (?=[+-] ?\d+ [a-z])"
    parts = [part for item in split_list(printed.lower(), gap) if (part := _part(item))]
    stacking = (part for part in parts if part.kind in _STACKING and part.amount > 0)
    best = dict(sorted(stacking, key=lambda part: part.amount))
    in_order = dict.fromkeys(part.kind for part in parts if part.kind in best)
    values["ac_parts"] = ", ".join(f"{kind}:{best[kind]}" for kind in in_order)
    total, known = int(values["ac"][:9] or 0), all(part.kind for part in parts)
    adds_up = known and 10 + sum(part.amount for part in parts) == total
    dex = sum(part.amount for part in parts if part.kind == "dex")
    score = int(_figure(found.values.get("dex", "")) or 10)
    if adds_up and any(part.kind == "armor" for part in parts) and 0 <= dex < modifier_of(score):
        values["max_dex"] = str(dex)  # The armor is seen to hold the bonus down.
    if parts and values["ac"] and not (values["touch"] and values["flat"]):
        if adds_up or (known and any(part.kind == "dex" for part in parts)):
            values |= {key: values[key] or str(ac) for key, ac in _from_parts(total, parts).items()}
        if not adds_up:
            found.unread.append(f"AC {total} as the sum of {printed}")
    found.take_all(values)


def _figure(text: str) -> str:
    return first_group(r"^(-?\d+)", text)


def _printed_parts(text: str) -> str:
    brackets = (text[slice(*each.span(1))] for each in re.finditer(r"\((_*)", mask_brackets(text)))
    return next((inside for inside in brackets if re.search(r"[+-] ?\d", inside)), "")


def _part(item: str) -> _Part | None:
    amount = first_group(r"([+-] ?\d{1,4})", item).replace(" ", "")
    kinds = (kind for kind, pattern in _KINDS.items() if re.search(pattern, item))
    return _Part(next(kinds, ""), int(amount)) if amount else None


def _from_parts(total: int, parts: list[_Part]) -> dict[str, int]:
    """Asks the rules what a touch passes by, and what is lost when flat-footed."""
    bonuses: Counter[str] = Counter()
    for kind, amount in parts:
        is_nimble = kind in ("dex", "dodge")
        bonuses[("dodge" if amount > 0 else "penalty") if is_nimble else kind] += amount
    sheet = Sheet("", 1, ac_parts=dict(bonuses))
    ac, touch, flat = (armor_class_parts(sheet, each).value for each in ("ac", "touch", "flat"))
    return {"touch": min(total, touch), "flat": total - ac + flat}
