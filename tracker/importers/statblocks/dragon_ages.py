"""The twelve ages of a true dragon."""

import re

_AGES = (
    *("wyrmling", "very young", "young", "juvenile", "young adult", "adult", "mature adult"),
    *("old", "very old", "ancient", "wyrm", "great wyrm"),
)
_AGE = re.compile(rf"\b(?:{'|'.join(sorted(_AGES, key=len, reverse=True))})\b")


def age_category(text: str) -> int:
    """Returns the age that the text names, from 1 for a wyrmling, or 0 for none."""
    found = _AGE.search(text.lower())
    return _AGES.index(found[0]) + 1 if found else 0
