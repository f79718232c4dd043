"""How far a creature sees in the dark, and senses without sight."""

import re
from functools import lru_cache

from msgspec import Struct

from rules.model.sheet import Sheet

UNLIMITED = 10**9
_USUAL_RANGE = 60
_TYPES_WITH_DARKVISION = frozenset({
    "aberration", "construct", "dragon", "elemental", "magical beast", "monstrous humanoid",
    "outsider", "undead", "vermin",
})  # fmt: skip
_TYPES_WITH_LOW_LIGHT = frozenset({
    "animal", "construct", "dragon", "fey", "giant", "magical beast", "plant",
})  # fmt: skip
_NEED_NO_LIGHT = frozenset({"blindsight", "lifesense", "lit", "sightless", "true-seeing"})


class Senses(Struct, frozen=True):
    darkvision: int  # in feet, as is the next
    blindsight: int  # It counts only with the trait, which can be lost.
    low_light: bool


@lru_cache(maxsize=256)
def senses_of(listed: tuple[str, ...], kind: str, traits: frozenset[str]) -> Senses:
    pattern = r"(darkvision|low[- ]light|see in darkness|blindsight|lifesense)\D*(\d{1,6})?"
    matches = (re.match(pattern, sense.lower()) for sense in listed)
    feet = {each[1].replace("-", " "): int(each[2] or 0) for each in matches if each}
    dark = feet.get("darkvision", 0)
    if "darkvision" in traits or (
        not dark and ("darkvision" in feet or kind in _TYPES_WITH_DARKVISION)
    ):
        dark = max(dark, _USUAL_RANGE)
    return Senses(
        UNLIMITED if "see in darkness" in feet else dark,
        feet.get("blindsight") or feet.get("lifesense") or UNLIMITED,
        "low light" in feet or "low-light-vision" in traits or kind in _TYPES_WITH_LOW_LIGHT,
    )


def needs_light(senses: Senses, traits: frozenset[str]) -> bool:
    return not senses.darkvision and _NEED_NO_LIGHT.isdisjoint(traits)


def sight_of(sheet: Sheet, traits: frozenset[str]) -> Senses:
    return senses_of(sheet.senses, sheet.type, traits)
