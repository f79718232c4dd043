"""A creature's sheet: its figures when nothing is wrong with it."""

from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from rules.limits import MAX_NUMBER, MAX_SLOTS
from rules.model.ability import Ability, Attack
from rules.model.amounts import Reduction, Span
from rules.model.base import (
    Amount,
    Bonus,
    Count,
    DiceText,
    Level,
    Name,
    Score,
    Size,
    SpellLevel,
    Value,
    modifier_of,
)
from rules.model.feature import Feature
from rules.model.gear import Gear
from rules.model.trap import Trap

UNLIMITED = 10**9  # the darkvision of one that sees in any darkness
Alignment = Literal["LG", "NG", "CG", "LN", "N", "CN", "LE", "NE", "CE"]
Magic = Literal["prepared", "spontaneous", "dynamic", "psionic"]


@lru_cache(maxsize=1024)
def plain_name(name: str) -> str:
    """Returns one spelling of a skill or a feat: `Knowledge (religion)` is `knowledge religion`."""
    return " ".join(name.lower().translate(str.maketrans("()-_", "    ")).split())


class Regeneration(Value, frozen=True):
    amount: Count
    lethal: tuple[str, ...] = ()


class Sight(Value, frozen=True):
    """What the rules take from a sheet's senses. The ranges are in feet."""

    darkvision: int = 0
    blindsight: int = 0  # It limits the trait of that name, or `lifesense`. 0 is no limit.
    low_light: bool = False


class ClassLevels(Value, frozen=True):
    name: Name  # lower case
    levels: Level


class LevelRecord(Value, frozen=True):
    """What the player wrote down on reaching one character level."""

    hp: Amount | None = None
    ability: Score | None = None
    skills: dict[str, Count] = {}
    feats: tuple[str, ...] = ()


class Sheet(Value, frozen=True):
    """Saves, AC, initiative and attacks are totals, with ability modifiers counted in."""

    name: Name
    hp: Annotated[int, Meta(ge=1, le=MAX_NUMBER)]
    level: Level = 1  # whole Hit Dice, racial and class
    race: Name | None = None  # in lower case; it brings the fixed figures that a subtype doesn't
    classes: tuple[ClassLevels, ...] = ()  # latest last
    hit_dice: DiceText | None = None  # for rolled hit points
    # How the hit points were worked out. None if they were typed or printed.
    hp_by: Literal["average", "full-first-die"] | None = None
    advancement: dict[Size, Level] = {}  # the fewest Hit Dice at which it has each size
    xp: Annotated[int, Meta(ge=0, le=100 * MAX_NUMBER)] | None = None
    cr: str | None = None  # as printed: "3", "1/2"
    size: Size | None = None
    type: str = "humanoid"  # lower case: "undead", "magical beast"
    subtypes: tuple[str, ...] = ()

    align: Alignment | None = None  # None is neutral.
    scores: dict[Score, Count | None] = {}  # Absent is 10; None is no score.
    inherent: dict[Score, Count] = {}  # the inherent bonuses that `scores` count in
    bab: Bonus = 0
    grapple: Bonus | None = None  # None follows from base attack, Str and size.
    fort: Bonus | None = 0  # None is no such save.
    ref: Bonus | None = 0
    will: Bonus | None = 0
    ac: Bonus = 10
    touch: Bonus | None = None  # None follows from AC and Dex, as does `flat`.
    flat: Bonus | None = None
    ac_parts: dict[str, Count] = {}  # typed bonuses inside `ac`, for stacking: {"armor": 4}
    max_dex: Count | None = None  # the most Dex bonus to AC that its armor allows
    init: Bonus = 0
    speed: Count = 30
    fly: Count = 0
    swim: Count = 0
    reach: Count | None = None  # in feet
    senses: tuple[str, ...] = ()  # as they are shown
    sight: Sight = Sight()

    attacks: tuple[Attack, ...] = ()  # alternatives for a single attack
    full_attacks: tuple[tuple[Attack, ...], ...] = ()  # alternative routines
    abilities: tuple[Ability, ...] = ()
    traits: tuple[str, ...] = ()
    dr: tuple[Reduction, ...] = ()
    resist: dict[str, Count] = {}
    immune: tuple[str, ...] = ()  # damage kinds, or `poison`, `fear`, `paralysis`, ...
    vulnerable: tuple[str, ...] = ()
    fast_healing: Count = 0
    regeneration: Regeneration | None = None
    sr: Count | None = None
    turn_resistance: Count = 0

    drain: Level | None = None  # negative levels a hit
    drain_dc: Count | None = None
    drain_temp: Count | None = None
    spawn: Name | None = None  # the kind its victims rise as, in lower case
    spawn_time: Span | None = None

    magic: Magic | None = None
    casting: Score | None = None
    casts_as: Name | None = None  # the class whose spells it casts without having its levels
    caster_level: Level | None = None  # as printed; None follows from the classes
    spell_dc: Count | None = None  # as printed, before the spell's level is added
    printed_dcs: dict[Name, Count] = {}  # by the spell's name; each comes before `spell_dc`
    domains: tuple[str, ...] = ()
    school: str | None = None  # a specialist wizard's
    barred: tuple[str, ...] = ()
    spellbook: tuple[Name, ...] = ()  # With none, a wizard may prepare anything.
    slots: Annotated[tuple[Annotated[int, Meta(ge=0, le=MAX_SLOTS)], ...], Meta(max_length=10)] = ()
    prepared: dict[SpellLevel, tuple[Name, ...]] = {}
    # For a specialist or a caster of several classes: the slots that each prepared spell may take.
    homes: dict[Name, tuple[str, ...]] = {}
    powers: dict[SpellLevel, tuple[Name, ...]] = {}
    pp: Amount | None = None
    control: Bonus = 0

    heal: Bonus | None = None  # the Heal skill's total
    skills: dict[str, Count] = {}  # ranks, not totals
    checks: dict[str, Bonus] = {}  # skill totals
    feats: tuple[str, ...] = ()
    features: tuple[Feature, ...] = ()  # what its feats, race, classes and domains bring
    gear: tuple[Gear, ...] = ()
    favored: dict[str, Count] = {}  # a ranger's enemies; 0 leaves the bonus to the level
    record: dict[Level, LevelRecord] = {}
    familiar_of: Name | None = None
    companion_of: Name | None = None
    mount_of: Name | None = None
    bonded: Bonus | None = None  # the master's level that its figures stand on
    trap: Trap | None = None
    notes: tuple[str, ...] = ()  # a line each, for the GM alone

    def score(self, name: Score) -> int | None:
        return self.scores.get(name, 10)

    def modifier(self, name: Score) -> int:
        return modifier_of(self.score(name))

    def class_level(self, *names: str) -> int:
        return sum(taken.levels for taken in self.classes if taken.name in names)

    def level_for(self, feature: Feature) -> int:
        """Returns the level that a feature goes by, or 0 if the sheet no longer has its source."""
        if feature.kind == "class":
            level = self.class_level(feature.of)
            return level if level >= feature.levels[0] else 0
        if feature.kind == "domain":
            if self.casts_as and self.casts_as != "cleric" and not self.class_level("cleric"):
                return 0  # A dragon has a domain's spells, and not its power.
            level = self.class_level("cleric") or self.caster_level or self.level
            return level if feature.of in self.domains else 0
        if feature.kind == "bond":
            level = (self.bonded or 0) if feature.of == self.bond else 0
            return level if level >= feature.levels[0] else 0
        listed = self.feats if feature.kind == "feat" else self.subtypes
        return self.level if feature.of in listed else 0

    def with_features(self, features: tuple[Feature, ...]) -> "Sheet":
        """Adds features, in place of those of the same source. The rest stay, for a lost level."""
        fresh = {(each.kind, each.of) for each in features}
        kept = (each for each in self.features if (each.kind, each.of) not in fresh)
        merged = (*kept, *features)
        is_same = len(merged) == len(self.features) and all(f in self.features for f in features)
        return self if is_same else replace(self, features=merged)

    def has_trait(self, trait: str) -> bool:
        """Tells whether it has a trait of its own or by a feature. `Stats.traits` has all."""
        return trait in self.traits or any(
            each.gives and trait in each.gives.traits and self.level_for(each)
            for each in self.features
        )

    def dex_to_ac(self, modifier: int) -> int:
        """Returns as much of a Dex modifier as the armor lets count."""
        return modifier if self.max_dex is None else min(modifier, self.max_dex)

    @property
    def touch_ac(self) -> int:
        if self.touch is not None:
            return self.touch
        return min(self.ac, 10 + self.dex_to_ac(self.modifier("dex")))

    @property
    def flat_ac(self) -> int:
        if self.flat is not None:
            return self.flat
        return self.ac - max(0, self.dex_to_ac(self.modifier("dex")))

    @property
    def racial_hit_dice(self) -> int:
        return max(0, self.level - sum(taken.levels for taken in self.classes))

    @property
    def bond(self) -> str | None:
        """Returns what it is to its master, if it has one."""
        masters = {"familiar": self.familiar_of, "companion": self.companion_of}
        return next((each for each in masters if masters[each]), self.mount_of and "mount")

    @property
    def casts_from_any_list(self) -> bool:
        return self.magic == "dynamic"

    @property
    def lifeless(self) -> bool:
        return self.type in ("undead", "construct")


class Conjured(Value, frozen=True):
    """The creature that a spell brings or imitates. A command carries it, as it does the spell."""

    name: Name  # as the spell's list has it, in lower case
    sheet: Sheet
    list_level: SpellLevel | None = None  # on the lists of a summoning spell
    footnote: str = ""  # what the list says of it, for the GM


class Form(Value, frozen=True):
    """Another's shape, and how much of that creature comes with it."""

    body: Sheet
    takes: Literal["looks", "body", "all", "mind", "self"]
    innate: bool = False  # It is no spell's, so the creature keeps its own special qualities.
