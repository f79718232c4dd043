"""The base of every stored value, and the small types they share."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from rules.limits import MAX_BONUS, MAX_DAYS, MAX_LEVEL, MAX_NAME, MAX_NUMBER


class Value(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """Immutable and free of cycles, so the garbage collector can ignore a long log of them."""


Score = Literal["str", "dex", "con", "int", "wis", "cha"]
Size = Literal[
    "fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"
]
Save = Literal["fort", "ref", "will"]
Side = Literal["party", "ally", "foe"]

SCORES: tuple[Score, ...] = get_args(Score)
PHYSICAL_SCORES, MENTAL_SCORES = SCORES[:3], SCORES[3:]
SIDES: tuple[Side, ...] = get_args(Side)
SIZES: tuple[Size, ...] = get_args(Size)
SAVES: tuple[Save, ...] = get_args(Save)
SAVE_NAMES: dict[Save, str] = {"fort": "Fortitude", "ref": "Reflex", "will": "Will"}

Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
Bonus = Annotated[int, Meta(ge=-MAX_BONUS, le=MAX_BONUS)]
Count = Annotated[int, Meta(ge=0, le=MAX_BONUS)]
Amount = Annotated[int, Meta(ge=0, le=MAX_NUMBER)]
Level = Annotated[int, Meta(ge=1, le=MAX_LEVEL)]
SpellLevel = Annotated[int, Meta(ge=0, le=9)]
CreatureId = int
DiceText = str  # as `rules.dice.parse_dice` reads it: "7" or "2d6+3"

ROUND, MINUTE, HOUR, DAY = 6, 60, 3_600, 86_400
Seconds = Annotated[int, Meta(ge=0, le=MAX_DAYS * DAY)]


def modifier_of(score: int | None) -> int:
    """Returns a score's modifier. Having no score is not having 0: it gives +0."""
    return 0 if score is None else (score - 10) // 2
