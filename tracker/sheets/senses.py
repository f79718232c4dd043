"""What the rules take from a sheet's senses, as they are typed or printed."""

import re
from collections.abc import Iterable

from rules.model.sheet import UNLIMITED, Sight

_SENSE = r"(darkvision|low[- ]light|see in darkness|blindsight|lifesense)\D*(\d{1,6})?"
_USUAL_DARKVISION = 60


def read_sight(senses: Iterable[str]) -> Sight:
    found = (re.match(_SENSE, sense.lower()) for sense in senses)
    feet = {each[1].replace("-", " "): int(each[2] or 0) for each in found if each}
    darkvision = feet.get("darkvision", 0) or _USUAL_DARKVISION * ("darkvision" in feet)
    return Sight(
        UNLIMITED if "see in darkness" in feet else darkvision,
        feet.get("blindsight") or feet.get("lifesense") or 0,
        "low light" in feet,
    )
