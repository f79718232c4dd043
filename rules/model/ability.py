"""The one type for all that a creature can do: a spell, a special attack, a poison, an item.

An ability is a tree of outcomes. `rules.abilities` resolves it, and `tracker.sheets.abilities`
reads and writes it as text.
"""

from typing import Annotated, Literal

from msgspec import Meta

from rules.limits import MAX_NAME
from rules.model.amounts import Damage, Percent, Reduction, Scaled, ScaledModifier, Span
from rules.model.base import (
    Amount,
    Bonus,
    Count,
    Level,
    Name,
    Save,
    Score,
    Seconds,
    SpellLevel,
    Value,
)
from rules.model.metamagic import Metamagic
from rules.model.predicates import Filter, Predicate

Action = Literal["attack", "full-attack", "cast", "use"]
Ending = Literal[
    "release", "fight-end", "attacking", "wound", "healing", "aid", "user-gone", "user-hit", "used",
    "fire", "cold", "sunlight", "underwater", "user-down", "concentration", "attacked", "betrayed",
]  # fmt: skip
Trigger = Literal[
    "use", "hit", "all-hit", "grapple", "pin", "struck", "kill", "zero-hp", "death",
    "exposure", "always", "wound", "damage", "spell", "smite", "charge", "sneak", "grappling",
    "attack", "ally-hit", "incoming", "felling", "drop", "contest", "check", "failed-save", "cast",
    "summon", "turn", "hindered", "mount-hit", "scene", "level",
]  # fmt: skip
Grip = Literal[
    "one-handed", "two-handed", "off-hand", "light", "unarmed", "natural", "bow", "mechanical"
]

# Those that act before a hit. A shattering weapon confirms threats even against the immune.
WeaponQuality = Literal["speed", "brilliant energy", "seeking", "shattering"]

ITEM = "item"  # the tag of a thing that is carried, whose uses are counted down on the sheet
SPEND = "spend"  # the function of an ability whose uses are points

USUAL = "usual"  # the option of a choice that is taken when none is named


class BaseOutcome(Value, frozen=True, tag_field="does"):
    pass


class DamagePart(Value, frozen=True):
    amount: Scaled
    kinds: tuple[str, ...] = ()
    half_kinds: tuple[str, ...] = ()  # Half of the amount is of these kinds instead.


class DealDamage(BaseOutcome, frozen=True, tag="damage"):
    """Deals its parts as one hit, so that each defence counts once."""

    parts: tuple[DamagePart, ...]
    feeds: bool = False  # The user gains as many temporary hit points.
    spares: bool = False  # One who saves keeps 1 hit point.


class HarmScore(BaseOutcome, frozen=True, tag="harm"):
    score: Score
    amount: Scaled
    drain: bool = False
    feeds: Count = 0  # temporary hit points for the user


class Cure(BaseOutcome, frozen=True, tag="cure"):
    """Heals. With an energy, it heals those who live on it and damages the others."""

    amount: Scaled
    energy: Literal["positive", "negative"] | None = None
    spares: bool = False


class Slay(BaseOutcome, frozen=True, tag="slay"):
    pass


class EndEffects(BaseOutcome, frozen=True, tag="end"):
    """Ends the effects that have any of these names, conditions or tags."""

    words: tuple[str, ...]


class SavingThrow(BaseOutcome, frozen=True, tag="save"):
    kind: Save
    dc: Count | None = None  # None is the ability's.
    on_fail: "Outcomes" = ()
    on_pass: "Outcomes" = ()
    halves: bool = False  # A pass takes half of the damage in `on_fail`.
    objects: bool = False  # It works on objects, so having no Constitution is no defence.
    passes_to_end: Count = 0  # how many passes in a row end the effect that repeats it


class Branch(BaseOutcome, frozen=True, tag="if"):
    only: Filter
    then: "Outcomes"
    otherwise: "Outcomes" = ()


class Choice(BaseOutcome, frozen=True, tag="choice"):
    options: "dict[Name, Outcomes]"


class OnUser(BaseOutcome, frozen=True, tag="user"):
    outcomes: "Outcomes"
    once: bool = False  # It happens once, before any target, and not for each.


class UseAbility(BaseOutcome, frozen=True, tag="ability"):
    """Sets off another of the user's abilities. If there is none, the GM is reminded."""

    name: Name


class Remind(BaseOutcome, frozen=True, tag="remind"):
    text: str
    informs: bool = False  # It only tells what happened, and leaves nothing to the GM.


ReminderMoment = Literal["turn", "attack", "incoming", "cast", "end"]


class Reminder(Value, frozen=True):
    """What an effect leaves to the GM, who is told at each such moment of its bearer's."""

    text: str
    moment: ReminderMoment = "turn"


class Invoke(BaseOutcome, frozen=True, tag="function"):
    """Calls a named function of `rules.rulebook`, for what data can't say."""

    function: Name
    amount: Scaled | None = None
    words: tuple[str, ...] = ()
    lasts: Span | None = None
    outcomes: "Outcomes" = ()
    attacks: "tuple[Attack, ...]" = ()
    armor_class: Count | None = None


class Qualities(Value, frozen=True, kw_only=True):
    """What an effect does that is the same at any level."""

    secret: bool = False  # Players are not told of it.
    stacks: bool = False  # with others of its name
    # Its bearer is in the area: the first round counts, and `then` follows however it ends.
    zone: bool = False
    conditions: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()
    forbids: tuple[Action, ...] = ()
    immune: tuple[str, ...] = ()
    suppresses: tuple[str, ...] = ()  # the bearer's effects of these names, conditions or tags
    vulnerable: tuple[str, ...] = ()
    halved: tuple[str, ...] = ()  # the kinds of damage of which it takes half
    dr: Reduction | None = None
    absorbs: tuple[str, ...] = ()  # kinds of damage that it takes out of its points
    miss_chance: Percent = 0
    attacks: "tuple[Attack, ...]" = ()
    abilities: "tuple[Ability, ...]" = ()
    repeats: "Outcomes" = ()
    every: Seconds | None = None  # between repeats; None is each turn
    on_users_turn: bool = False  # It repeats on its user's turn, and not its bearer's.
    ends_on: tuple[Ending, ...] = ()
    lingers: Seconds = 0  # how long it outlasts an ending that comes from its user
    then: "Outcomes" = ()  # what happens when its time runs out
    reminders: tuple[Reminder, ...] = ()
    escape_dc: Count = 0  # of the Escape Artist check that ends it, if one can
    break_dc: Count = 0  # of the Strength check that does
    leaves: str | None = None  # a condition for the rest of the fight, however it ends


class BeginEffect(Qualities, frozen=True, tag_field="does", tag="effect"):
    name: Name | None = None  # None is the ability's.
    lasts: Span | None = None  # None is the ability's duration.
    modifiers: tuple[ScaledModifier, ...] = ()
    resist: dict[str, Scaled] = {}
    temp_hp: Scaled | None = None
    points: Scaled | None = None  # what a ward can stop before it is used up


Outcome = (
    DealDamage
    | HarmScore
    | Cure
    | Slay
    | BeginEffect
    | EndEffects
    | SavingThrow
    | Branch
    | Choice
    | OnUser
    | UseAbility
    | Remind
    | Invoke
)
Outcomes = tuple[Outcome, ...]


class Attack(Value, frozen=True):
    """One weapon, used `count` times at each of its bonuses."""

    name: Name
    bonuses: Annotated[tuple[Bonus, ...], Meta(min_length=1, max_length=20)]
    damage: tuple[Damage, ...] = ()  # A critical hit multiplies the first part, and flat ones.
    count: Annotated[int, Meta(ge=1, le=100)] = 1
    ranged: bool = False
    touch: bool = False
    threat: Annotated[int, Meta(ge=2, le=20)] = 20
    multiplier: Annotated[int, Meta(ge=1, le=10)] = 2
    grip: Grip | None = None  # None leaves Strength's share to the printed figures.
    rating: Count | None = 0  # a bow's Strength rating; None leaves it to the printed figures
    riders: Outcomes = ()  # what a hit brings, after its damage
    automatic: bool = False  # It needs no attack roll, as with a swarm's damage.
    bane: str | None = None  # the creatures that it is made to slay
    # The bonuses, damage and threat above already count these three.
    enhancement: Count = 0
    masterwork: bool = False
    keen: bool = False
    blessed: bool = False  # A threat against the evil needs no confirming.
    qualities: tuple[WeaponQuality, ...] = ()
    weapon: str | None = None  # which it is, with no magic or material: "longsword", "claw"
    increment: Count | None = None  # of range, in feet
    one_hand_only: bool = False  # A second hand adds nothing to it.


class Enchantment(Value, frozen=True):
    """What a spell does to a weapon."""

    weapon: Name | None = None  # None is any that it suits.
    sorts: tuple[str, ...] = ()  # made, natural, melee, ranged
    bonus: Count = 0
    kinds: tuple[str, ...] = ()
    extras: tuple[Damage, ...] = ()
    sizes: Count = 0  # It deals damage as if it were this much larger.
    keen: bool = False
    blessed: bool = False
    riders: Outcomes = ()


class Limit(Value, frozen=True):
    uses: Amount | None = None
    per: Literal["round", "turn", "day", "week", "ever"] = "day"
    recharge: Span | None = None
    shared_with: Name | None = None  # the ability whose uses these are too
    uses_sum: Scaled | None = None  # what `uses` is worked out from
    cost: Count = 1  # how many of the uses one takes, as for a staff's spell


class Aim(Value, frozen=True):
    """The touch attack or ray that an ability needs to reach its target."""

    ranged: bool = False
    bonus: Bonus | None = None  # None follows from base attack, size, and Str or Dex.


class Ability(Value, frozen=True):
    name: Annotated[str, Meta(max_length=MAX_NAME)]  # empty for the GM's word of the moment
    outcomes: Outcomes = ()
    trigger: Trigger = "use"
    weapons: tuple[Name, ...] = ()  # the weapons, kinds of damage or spells that set it off
    when: Predicate | None = None  # of the moment that sets it off
    limit: Limit | None = None
    aim: Aim | None = None
    affects: Filter = ()
    tags: tuple[str, ...] = ()  # for immunities and bonuses on saves: fire, fear, necromancy
    resistible: bool = False  # Spell resistance can stop it.
    harmless: bool = False
    area: bool = False
    targets: Scaled | None = None  # the most that it can have
    shots: Scaled | None = None  # missiles or rays, which go to the targets in turn
    pool: Scaled | None = None  # Hit Dice, which go to the weakest first
    duration: Span | None = None
    immunity: Literal["on-save", "always"] | None = None  # for a day, to this user's
    level: Level | None = None  # a printed caster level
    dc: Count | None = None  # a printed DC
    dc_sum: Scaled | None = None  # what `dc` is worked out from
    levels: dict[str, SpellLevel] = {}  # by class or domain; only a spell has any
    casts: Name | None = None  # the spell that a spell-like ability or an item stands for
    metamagic: tuple[Metamagic, ...] = ()  # with which it casts that spell
    text: str = ""  # for the GM to read
    left_to_gm: str = ""  # told whenever it is cast
    xp_cost: Amount = 0
    casting_time: str = ""  # as printed, if it is a round or more
    again: bool = False  # Its user holds it while it lasts, and can use it again.
    charges: Scaled | None = None  # how often a held spell can be used in all
