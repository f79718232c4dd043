"""What the GM asks for. Commands are stored beside their events, to be decided again."""

from typing import Any, Literal

from rules.model.ability import Ability, Attack, Outcomes
from rules.model.amounts import Span
from rules.model.base import (
    DAY,
    ROUND,
    Amount,
    Bonus,
    Count,
    CreatureId,
    DiceText,
    Level,
    Name,
    Save,
    Side,
    Value,
)
from rules.model.feature import Feature
from rules.model.gear import Gear
from rules.model.metamagic import Metamagic
from rules.model.scene import Scene
from rules.model.sheet import Conjured, LevelRecord, Sheet
from rules.model.state import Recruit, State
from rules.model.tactics import Tactics

Targets = tuple[CreatureId, ...]
# Only the sheet's fields that change, as msgspec's built-in form. A whole sheet would bring
# back old figures when an earlier command is amended.
SheetEdits = dict[str, Any]


class BaseCommand(Value, frozen=True, tag_field="do", kw_only=True):
    anyway: bool = False  # Go ahead where the rules refuse.


class Healer(Value, frozen=True):
    """Who makes a Heal check, or only the bonus to it."""

    by: CreatureId | None = None
    bonus: Bonus | None = None


# The roster


class Add(BaseCommand, frozen=True, tag="add"):
    recruits: tuple[Recruit, ...]
    updates: tuple[tuple[CreatureId, SheetEdits], ...] = ()  # characters imported again


class Renew(BaseCommand, frozen=True, tag="renew"):
    """Takes what the library has gained since these creatures were added or planned."""

    present: tuple[tuple[CreatureId, SheetEdits], ...]
    planned: tuple[tuple[Name, Name, int, SheetEdits], ...]  # encounter, creature, its position


class Remove(BaseCommand, frozen=True, tag="remove"):
    targets: Targets


class Override(BaseCommand, frozen=True, tag="set"):
    edits: tuple[tuple[CreatureId, SheetEdits], ...]
    summary: str
    hp: int | None = None
    nonlethal: int | None = None
    temp_hp: int | None = None
    side: Side | None = None
    refill: bool = False  # Slots or power points were given, so they are all unspent.
    given: tuple[str, ...] = ()  # the fields that a changed score must not carry through to
    pp: Amount | None = None  # the power points that are left


class Rename(BaseCommand, frozen=True, tag="rename"):
    who: CreatureId
    name: Name


class Conceal(BaseCommand, frozen=True, tag="conceal"):
    targets: Targets
    hidden: bool


class Disguise(BaseCommand, frozen=True, tag="alias"):
    targets: Targets
    public_name: Name | None


class PrepareEncounter(BaseCommand, frozen=True, tag="plan"):
    name: Name
    recruits: tuple[Recruit, ...]  # An empty tuple discards the encounter.
    replacing: bool = False  # The one recruit takes the place of any of its name.


class BringEncounter(BaseCommand, frozen=True, tag="bring"):
    name: Name


# Turns and time


class SetInitiative(BaseCommand, frozen=True, tag="init"):
    totals: tuple[tuple[Targets, Bonus | None], ...]  # Each group shares one total or one roll.


class Move(BaseCommand, frozen=True, tag="move"):
    who: CreatureId
    anchor: CreatureId
    after: bool = False


class Start(BaseCommand, frozen=True, tag="start"):
    title: str = ""
    aware: Targets = ()  # If any, only they act in a surprise round.


class Next(BaseCommand, frozen=True, tag="next"):
    pass


class Hold(BaseCommand, frozen=True, tag="hold"):
    holding: Literal["delay", "ready"]
    trigger: str = ""


class Act(BaseCommand, frozen=True, tag="act"):
    who: CreatureId


class End(BaseCommand, frozen=True, tag="end"):
    pass


class Skip(BaseCommand, frozen=True, tag="skip"):
    seconds: int
    resting: Targets = ()
    times: DiceText = "1"  # how many times `seconds` it lasts, for a rolled duration
    until: bool = False  # `seconds` is a time of day, since midnight.

    def length_in(self, state: State) -> int:
        """Returns its seconds, or those of one unit of a rolled one, in whole rounds."""
        if not self.until:
            return self.seconds
        to_go = (self.seconds - state.calendar(state.clock)[1]) % DAY or DAY
        return to_go + -to_go % ROUND


class Withdraw(BaseCommand, frozen=True, tag="withdraw"):
    targets: Targets
    how: Literal["fled", "surrendered"]


class SetScene(BaseCommand, frozen=True, tag="scene"):
    scene: Scene


class SetCalendar(BaseCommand, frozen=True, tag="time"):
    seconds: int  # since midnight
    day: int | None = None


# Harm and help


class Hurt(BaseCommand, frozen=True, tag="dmg"):
    targets: Targets
    outcomes: Outcomes
    save: tuple[Save, Count] | None = None  # a save for half damage, and its DC
    by: CreatureId | None = None
    halved: bool = False


class Heal(BaseCommand, frozen=True, tag="heal"):
    targets: Targets
    amount: DiceText


class GrantTempHp(BaseCommand, frozen=True, tag="temp"):
    targets: Targets
    amount: DiceText
    lasts: Span | None = None
    source: Name | None = None


class Treat(BaseCommand, frozen=True, tag="treat"):
    targets: Targets
    treatment: Literal["aid", "care", "tend"]
    healer: Healer = Healer()


class Exert(BaseCommand, frozen=True, tag="exert"):
    who: CreatureId


class Impose(BaseCommand, frozen=True, tag="cond"):
    targets: Targets
    conditions: tuple[Name, ...]
    lasts: Span | None = None
    secret: bool = False
    hazards: tuple[Name, ...] = ()  # the labels among them that a hazard shares its name with


class Lift(BaseCommand, frozen=True, tag="uncond"):
    targets: Targets
    names: tuple[Name, ...]


class Drain(BaseCommand, frozen=True, tag="drain"):
    targets: Targets
    levels: Level | None = None
    critical: bool = False
    by: CreatureId | None = None
    dc: Count | None = None


class MakeAttack(BaseCommand, frozen=True, tag="attack"):
    attackers: Targets
    targets: Targets  # Each is struck when the one before it is down.
    routine: tuple[Attack, ...] = ()  # typed on the spot; otherwise from the sheet
    weapon: str | None = None
    off_hand: str | None = None  # the second of two weapons
    full: bool = False
    follows_up: bool = False  # It is the extra attack that dropping a foe has earned.
    tactics: Tactics = Tactics()
    skipped: Count = 0  # attacks of the routine that were made already
    announced: Count = 0  # attacks that a player says were made, whatever the routine holds
    rolled_damage: int | None = None  # for a sheet with no attacks, whose dice are unknown


class Defend(BaseCommand, frozen=True, tag="defend"):
    targets: Targets


class ChooseFoe(BaseCommand, frozen=True, tag="choose-foe"):
    who: CreatureId
    foe: CreatureId


class RollSaves(BaseCommand, frozen=True, tag="save"):
    targets: Targets
    save: Save
    dc: Count
    against: tuple[str, ...] = ()
    on_fail: Outcomes = ()


class Spring(BaseCommand, frozen=True, tag="trap"):
    trap: CreatureId | Sheet  # one that is set, or one that is there only for this
    targets: Targets
    choice: str | None = None
    creature: Conjured | None = None
    tactics: Tactics = Tactics()


class Expose(BaseCommand, frozen=True, tag="hazard"):
    hazard: Ability
    targets: Targets
    cr: str | None = None
    choice: str | None = None


class Roll(BaseCommand, frozen=True, tag="roll"):
    dice: DiceText


# Manoeuvres and checks

ManoeuvreVerb = Literal[
    "grapple", "pin", "unpin", "trip", "disarm", "bullrush", "feint", "sunder", "overrun",
    "assist", "guard",
]  # fmt: skip


class Manoeuvre(BaseCommand, frozen=True, tag="manoeuvre"):
    kind: ManoeuvreVerb
    who: CreatureId
    target: CreatureId
    bonus: Bonus = 0
    weapon: str | None = None
    their_weapon: str | None = None  # the one to knock away or break
    lethal: bool | None = None  # None is what comes with no penalty.
    charge: bool = False
    stable: bool = False  # The target has more than two legs, though its sheet doesn't say.
    item: Gear | None = None  # what a sunder strikes at, if the sheet only names it
    ally: CreatureId | None = None  # whom it helps against the target


class Ride(BaseCommand, frozen=True, tag="ride"):
    who: CreatureId
    mount: CreatureId | None  # None gets down.


class Escape(BaseCommand, frozen=True, tag="escape"):
    who: CreatureId
    way: str | None = None  # "artist" or "strength"; None is the better
    bonus: Bonus = 0


class Release(BaseCommand, frozen=True, tag="release"):
    who: CreatureId
    targets: Targets = ()  # An empty tuple means everyone it holds.


class Stand(BaseCommand, frozen=True, tag="stand"):
    targets: Targets


class Check(BaseCommand, frozen=True, tag="check"):
    targets: Targets
    skill: Name  # a skill, or a score for an ability check
    dc: Count | None = None
    opponents: Targets = ()
    opposing_skill: str = ""
    bonus: Bonus = 0
    words: tuple[str, ...] = ()  # of `circumstances.OF_A_CHECK`


class Turn(BaseCommand, frozen=True, tag="turn"):
    who: CreatureId
    targets: Targets
    way: str | None = None  # "greater", "bolster" or "dispel"


# Magic and levels


class Apply(BaseCommand, frozen=True, tag="apply"):
    """An ability has reached its targets. It carries the ability, so a log needs no other file."""

    ability: Ability
    targets: Targets
    by: CreatureId | None = None
    caster_level: Level | None = None
    dc: Count | None = None
    choice: str | None = None  # among the ability's options
    lasts: Span | None = None  # in place of the ability's own duration
    creature: Conjured | None = None
    weapon: Name | None = None  # any part of the weapon's name
    tactics: Tactics = Tactics()  # for its attack roll, if it has one


class Distraction(Value, frozen=True):
    """Why a caster must make Concentration checks."""

    defensively: bool = False
    injury: Count | None = None  # the damage taken while casting
    dc: Count | None = None  # for any other cause


class Use(BaseCommand, frozen=True, tag="use"):
    """A creature uses one of its own abilities."""

    who: CreatureId
    name: Name
    targets: Targets = ()
    choice: str | None = None
    spell: Ability | None = None  # the one that the ability stands for
    distraction: Distraction | None = None
    amount: Count | None = None  # the points to spend, where its uses are points
    creature: Conjured | None = None
    weapon: Name | None = None  # any part of the weapon's name
    tactics: Tactics = Tactics()  # for its attack roll, if it has one
    until_full: bool = False  # It is used again and again, until the targets are whole.


class Cast(BaseCommand, frozen=True, tag="cast"):
    who: CreatureId
    spell: Name | None = None
    level: int | None = None
    dc: Count | None = None  # the casting DC of spell drain, which the next two change
    forms: tuple[str, ...] = ()
    dc_change: Bonus = 0
    then: Apply | None = None  # what the spell does, if we know it
    metamagic: tuple[Metamagic, ...] = ()
    distraction: Distraction | None = None
    points: Count | None = None  # all that an augmented power costs
    counters: Ability | None = None  # the spell that it is cast against, with no effect of its own

    @property
    def ability(self) -> Ability | None:
        return self.then.ability if self.then else None


class Dismiss(BaseCommand, frozen=True, tag="dismiss"):
    who: CreatureId
    spell: Name
    targets: Targets = ()  # An empty tuple means every bearer.


class NameSpells(BaseCommand, frozen=True, tag="prepare"):
    who: CreatureId
    level: int
    names: tuple[Name, ...]
    powers: bool = False
    listings: tuple[Ability, ...] = ()  # of those spells that we know, with only their levels


class GainXp(BaseCommand, frozen=True, tag="xp"):
    targets: Targets
    amount: int


class Award(BaseCommand, frozen=True, tag="award"):
    overcome: Targets = ()  # foes who count though they are on their feet
    ratings: tuple[str, ...] = ()  # the CRs of challenges that were never entered


class Give(BaseCommand, frozen=True, tag="give"):
    targets: Targets
    item: Ability | None = None  # a thing, whose uses are how many each is given
    gear: Gear | None = None


class Wear(BaseCommand, frozen=True, tag="wear"):
    who: CreatureId
    name: Name
    stow: bool = False  # It comes off instead.


class Take(BaseCommand, frozen=True, tag="take"):
    who: CreatureId
    name: Name
    count: int | None = None  # None is all.


class GainLevel(BaseCommand, frozen=True, tag="levelup"):
    who: CreatureId
    class_name: Name | None
    record: LevelRecord
    features: tuple[Feature, ...] = ()  # of a new class, and of the record's feats


class Rise(BaseCommand, frozen=True, tag="rise"):
    who: CreatureId
    recruit: Recruit


class ClearChecklist(BaseCommand, frozen=True, tag="done"):
    who: CreatureId


# The campaign


class Note(BaseCommand, frozen=True, tag="note"):
    text: str
    public: bool = False


class ChangeSetting(BaseCommand, frozen=True, tag="setting"):
    name: str
    value: Any


Command = (
    Add
    | Renew
    | Remove
    | Override
    | Rename
    | Conceal
    | Disguise
    | PrepareEncounter
    | BringEncounter
    | SetInitiative
    | Move
    | Start
    | Next
    | Hold
    | Act
    | End
    | Skip
    | Withdraw
    | SetScene
    | SetCalendar
    | Hurt
    | Heal
    | GrantTempHp
    | Treat
    | Exert
    | Impose
    | Lift
    | Drain
    | MakeAttack
    | Defend
    | ChooseFoe
    | Manoeuvre
    | Ride
    | Escape
    | Release
    | Stand
    | Check
    | Turn
    | RollSaves
    | Spring
    | Expose
    | Roll
    | Apply
    | Use
    | Cast
    | Dismiss
    | NameSpells
    | GainXp
    | Award
    | Give
    | Take
    | Wear
    | GainLevel
    | Rise
    | ClearChecklist
    | Note
    | ChangeSetting
)
