"""A piece of gear: a weapon, armor, a shield, ammunition or a magic item."""

from typing import Literal

from rules.model.ability import Attack
from rules.model.amounts import Percent
from rules.model.base import Amount, Count, Name, Size, Value
from rules.model.feature import Feature
from rules.model.predicates import IsOneOf

# Armor and robes share the body. Any number of things can be `held` ready.
BodyPlace = Literal[
    "head", "eyes", "neck", "torso", "body", "waist", "shoulders", "arms", "hands", "finger",
    "feet", "shield", "held",
]  # fmt: skip
Weight = Literal["light", "medium", "heavy", "shield", "tower"]
Training = Literal["simple", "martial", "exotic"]
Loading = Literal["free", "move", "round"]


class Armor(Value, frozen=True):
    """The figures of a suit or a shield, with its material and its make counted in."""

    weight: Weight
    bonus: Count  # without the piece's enhancement
    max_dex: Count | None = None
    check_penalty: Count = 0
    spell_failure: Percent = 0
    ghost_touch: bool = False  # It counts against the touch of the incorporeal.

    @property
    def is_shield(self) -> bool:
        return self.weight in ("shield", "tower")


class Weapon(Value, frozen=True):
    """The ways to attack with a weapon, as a Medium wielder with no bonuses of its own would."""

    attacks: tuple[Attack, ...]
    training: Training = "simple"
    familiar: str | None = None  # the race to which it is a martial weapon
    martial_in_two_hands: bool = False
    also_counts_as: str | None = None  # another weapon, for feats and proficiency
    shoots: str | None = None  # its ammunition
    loading: Loading = "free"
    rated: bool = False  # It can be made for a Strength bonus.


class Gear(Value, frozen=True):
    """A sheet holds these whole, so that a log needs no other file."""

    name: Name  # lower case
    place: BodyPlace | None = None  # None works wherever it is carried.
    count: Amount = 1
    stowed: bool = False
    used_up: bool = False  # It is gone with its last charge.
    armor: Armor | None = None
    weapon: Weapon | None = None
    ammunition: str | None = None  # which sort it is; its `weapon` is what it adds to a shot
    shot_from: tuple[str, ...] = ()  # the weapons that take this ammunition
    holds: BodyPlace | None = None  # It makes room for one more thing of that place.
    enhancement: Count = 0
    material: str | None = None
    size: Size | None = None  # of those that it was made for; None fits its owner
    hardness: Count = 0
    hit_points: Amount = 0  # when it is whole and made for a Medium creature; 0 if not known
    features: tuple[Feature, ...] = ()  # of the kind "item"
    burdens: tuple[IsOneOf, ...] = ()  # Its owner has a negative level for each that holds.
    caster_level: Count = 0  # 0 for what isn't magic
    mundane: "Gear | None" = None  # what is left of it when its magic stops
    dormant: bool = False  # Its magic has stopped.
    melded: bool = False  # It is part of the body that its owner has taken.
    printed: bool = False  # It only brings the powers of a weapon among the typed attacks.
    attuned_to: tuple[str, ...] = ()  # the classes, races and feats that bring out `attuned`
    attuned: "Gear | None" = None
