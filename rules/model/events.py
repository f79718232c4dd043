"""Past-tense facts, with their dice and outcomes. Tags and field names are the stored format."""

from typing import Literal

from rules.model.ability import Ability
from rules.model.announced import Announced
from rules.model.base import CreatureId, Name, Save, Score, Side, Value
from rules.model.creature import (
    Chore,
    Death,
    Fall,
    LostLevel,
    Rest,
    Rising,
    Seat,
    Slot,
    Spared,
    Spent,
    Stability,
)
from rules.model.effect import Effect, Moment, Place
from rules.model.scene import Scene
from rules.model.settings import Settings
from rules.model.sheet import Sheet
from rules.model.state import Defeat, Recruit, State


class Fact(Value, frozen=True, tag_field="is"):
    pass


CauseKind = Literal["attack", "hit", "ability", "manoeuvre", "effect"]


class DueTo(Value, frozen=True, array_like=True):
    """What caused an event. An `attack` is the whole action, and a `hit` one blow's own damage."""

    kind: CauseKind
    by: CreatureId | None = None
    what: str = ""  # the weapon, ability or manoeuvre, or the effect that took hit points


class CausedFact(Fact, frozen=True, kw_only=True):
    due_to: DueTo | None = None  # None for the GM's own word, and for the passing of time


class CreatureFact(CausedFact, frozen=True):
    who: CreatureId


# The campaign and its fights


class Resumed(Fact, frozen=True, tag="resume"):
    """A log that holds one fight opens on all that came before it."""

    state: State


class SettingChanged(Fact, frozen=True, tag="setting"):
    name: str
    settings: Settings


class CalendarSet(Fact, frozen=True, tag="calendar"):
    epoch: int


class SceneSet(Fact, frozen=True, tag="scene"):
    scene: Scene = ()


class SkipBegan(Fact, frozen=True, tag="skip"):
    seconds: int
    resting: tuple[CreatureId, ...] = ()


class ClockAdvanced(Fact, frozen=True, tag="clock"):
    clock: int


class Noted(Fact, frozen=True, tag="note"):
    text: str
    public: bool = False


Topic = Literal[
    "effect-reminds", "ward-absorbs", "ward-soaks", "ward-stops-drain",
    "name-the-skill",
    "carried-by-wind",
    "averting", "wades", "has-struck", "misses-gap",
    "text", "attacks-left", "beheads", "dodges", "drop-weapon", "left-to-gm", "holds-with-a-limb",
    "no-answer", "no-sneak-attack", "out-of-the-fight", "provokes", "provokes-to-foil", "unable",
    "unknown-damage", "yet-to-attack", "also-brings", "always-on", "beam", "by-hand",
    "cannot-command", "enchanted", "exposure", "free-rounds", "hit-brings", "level-too-low",
    "lost-too-long-ago", "new-body", "no-dc", "no-form", "no-save", "no-target", "off-list",
    "seared-stump", "hive-watch", "to-complete", "sinks", "yours-to-run",
    "spell-gone", "throes", "throes-to-come", "unknown-spell", "already-nursed", "drain-off",
    "exerts", "feels-no-drain", "had-care", "higher-pool", "is-not", "needs-no-aid",
    "needs-no-healing", "no-power-named", "no-temp-hp", "not-below-0", "past-help", "aware",
    "only-a-label", "familiar-gift", "countersung", "countered",
    "into-a-grapple",
    "undismissable",
    "no-surprise", "no-xp", "plan", "raises-a-score", "no-increment", "provokes-anyone",
    "fortified", "check-word", "plummets", "runs", "runs-aloft", "moves-around", "draws",
    "misread", "mishap", "slow-casting", "casting-time", "holds-charge", "new-orders",
    "drops-all", "picks-up", "unseen-target", "command-word", "trapfinding", "sleeps-in-armor",
    "item-damaged", "item-destroyed", "item-unharmed", "trap-acts", "trap-holds", "trap-disabled",
    "cursed-healing",
    "doused", "scatters", "unhorsed", "in-the-saddle", "item-unknown", "soft-landing",
]  # fmt: skip


class Remarked(Fact, frozen=True, tag="remark"):
    """Why something didn't happen, or what the GM should know. It changes nothing.

    The views have the words for each topic. With none, `text` is the whole remark.
    """

    text: str = ""  # the name of the spell, weapon or condition that it is about
    topic: Topic = "text"
    about: tuple[CreatureId, ...] = ()
    figures: tuple[int, ...] = ()


class EncounterSet(Fact, frozen=True, tag="encounter"):
    name: Name
    recruits: tuple[Recruit, ...] = ()  # With none left, the encounter is gone.


class FightBegan(Fact, frozen=True, tag="fight"):
    title: str


class RoundBegan(Fact, frozen=True, tag="round"):
    round: int
    clock: int


class TurnBegan(Fact, frozen=True, tag="turn"):
    who: CreatureId | None  # None when nobody is left to act
    cursor: Place


class FightEnded(Fact, frozen=True, tag="fight-end"):
    pass


class Rolled(Fact, frozen=True, tag="roll"):
    who: CreatureId | None
    key: str
    purpose: str
    dice: str
    faces: tuple[int, ...]  # or only their sum, when that is what the table gave
    bonuses: tuple[tuple[str, int], ...] = ()
    against: int | None = None  # the DC or AC, or the highest d% that passes
    passed: bool | None = None
    announced: Announced | None = None  # Then there are no faces, and no bonuses.
    save: Save | None = None
    threat: str = ""  # what the save is against


class Chose(CreatureFact, frozen=True, tag="choice"):
    key: str
    option: str


# One creature


class Added(CreatureFact, frozen=True, tag="add"):
    name: Name
    side: Side
    sheet: Sheet
    hidden: bool = False
    summoned: bool = False


class Removed(CreatureFact, frozen=True, tag="remove"):
    pass


class Relabelled(CreatureFact, frozen=True, tag="label"):
    name: Name
    side: Side
    hidden: bool = False
    public_name: Name | None = None


class SheetChanged(CreatureFact, frozen=True, tag="sheet"):
    sheet: Sheet
    summary: str


class LevelChanged(CreatureFact, frozen=True, tag="level"):
    sheet: Sheet
    cause: Literal["gained", "lost", "restored"]
    summary: str
    lost_levels: tuple[LostLevel, ...] = ()


SeatCause = Literal[
    "initiative", "moved", "delay", "ready", "acted", "deferred", "unaware", "alert"
]


class Seated(CreatureFact, frozen=True, tag="seat"):
    seat: Seat
    cause: SeatCause


class Unseated(CreatureFact, frozen=True, tag="unseat"):
    """It gave up its place in the order."""


Cause = Literal[
    "damage", "bleeding", "neglect", "exertion", "cost", "death",
    "healing", "rest", "care", "fast-healing", "regeneration", "hour", "raised",
    "effect", "effect-end", "constitution", "level", "maximum", "set",
]  # fmt: skip
Reason = Literal[
    "dealt", "saved", "evaded", "improved-evasion", "halved", "spared", "area", "swarm",
    "immune", "reduction", "resistance", "absorbed", "vulnerable", "regeneration", "temp-hp",
    "in-full", "halved-past-0", "maximum", "cap", "shared",
]  # fmt: skip


class Adjustment(Value, frozen=True, array_like=True):
    """One step in the arithmetic of damage or healing. Each part of a hit opens with `dealt`."""

    reason: Reason
    amount: int = 0
    kinds: tuple[str, ...] = ()


Working = tuple[Adjustment, ...]


class HpChanged(CreatureFact, frozen=True, tag="hp"):
    hp: int
    cause: Cause
    amount: int  # what was dealt or offered, before temporary hit points or a cap
    working: Working = ()
    by: CreatureId | None = None
    source: str = ""  # the name of the effect or rule behind it


class NonlethalChanged(CreatureFact, frozen=True, tag="nonlethal"):
    total: int
    cause: Cause
    eases: Moment | None = None
    working: Working = ()
    by: CreatureId | None = None
    source: str = ""


class StabilityChanged(CreatureFact, frozen=True, tag="stability"):
    stability: Stability | None = None


class Died(CreatureFact, frozen=True, tag="death"):
    death: Death


class Revived(CreatureFact, frozen=True, tag="revival"):
    hp: int


class EffectBegan(CreatureFact, frozen=True, tag="effect"):
    effect: Effect


class EffectChanged(CreatureFact, frozen=True, tag="effect-change"):
    effect: Effect


class EffectEnded(CreatureFact, frozen=True, tag="effect-end"):
    effect: int


class AbilityChanged(CreatureFact, frozen=True, tag="ability"):
    score: Score
    damage: int = 0
    drain: int = 0


SlotCause = Literal["cast", "lost", "drained", "returned", "rested", "refitted"]


class SlotsChanged(CreatureFact, frozen=True, tag="slots"):
    slots: tuple[Slot, ...]
    cause: SlotCause


class PowerPointsChanged(CreatureFact, frozen=True, tag="pp"):
    spent: int


class SpellCast(CreatureFact, frozen=True, tag="cast"):
    spell: str
    works: bool = True


class SpellDismissed(CreatureFact, frozen=True, tag="dismissed"):
    """A caster dismissed a spell. The events after this one end its effects."""

    spell: str


class AbilityUsed(Fact, frozen=True, tag="use"):
    """An ability is used, or is applied by the GM. The events after it are what it did."""

    ability: Name
    targets: tuple[CreatureId, ...] = ()
    by: CreatureId | None = None
    caster_level: int | None = None  # for a spell
    applied: bool = False


Defence = Literal[
    "dead", "immune", "not-subject", "resisted", "saved-before", "no-score", "incorporeal", "pool",
    "antimagic", "globe", "turned", "nothing-to-end", "higher-caster",
    "unhearing", "barrier", "drained-away",
    "unseeing", "ethereal", "wind", "cursed", "already", "too-strong", "unable",
]  # fmt: skip


class Unaffected(CreatureFact, frozen=True, tag="unaffected"):
    what: str
    because: Defence


class Overruled(Fact, frozen=True, tag="anyway"):
    """The rules refused, and the GM went ahead."""

    refusal: str


class UsesChanged(CreatureFact, frozen=True, tag="uses"):
    ability: Name
    spent: Spent | None = None


class SparedChanged(CreatureFact, frozen=True, tag="spared"):
    spared: tuple[Spared, ...]


class Attacked(CreatureFact, frozen=True, tag="attack"):
    target: CreatureId
    weapon: str
    outcome: Literal["miss", "hit", "critical"]


ManoeuvreKind = Literal[
    "grapple", "hurt", "pin", "unpin", "escape", "climb", "attach", "detach", "swallow", "engulf",
    "free", "trip", "stand", "disarm", "bullrush", "feint", "sunder", "overrun", "assist", "guard",
    "mount", "dismount",
]  # fmt: skip


class Manoeuvred(Fact, frozen=True, tag="manoeuvre"):
    who: CreatureId | None  # None for a spell's own limbs
    target: CreatureId | None
    kind: ManoeuvreKind
    won: bool
    what: str = ""  # the ability behind it, the weapon that is struck, or the ally who is helped
    feet: int = 0  # the most that a bull rush pushes


class Opposed(CreatureFact, frozen=True, tag="opposed"):
    """How one creature's check fared against others'."""

    beaten: tuple[CreatureId, ...] = ()
    lost_to: tuple[CreatureId, ...] = ()


class TurningRolled(CreatureFact, frozen=True, tag="turning"):
    most_hit_dice: int


class Thwarted(CreatureFact, frozen=True, tag="thwarted"):
    """An attack or a spell never got to its target."""

    target: CreatureId
    by: Literal["sanctuary", "barrier", "image", "deflection"]


Behaviour = Literal["attacks", "normal", "babbles", "flees", "attacks-nearest"]


class Compelled(CreatureFact, frozen=True, tag="compelled"):
    """What confusion makes of a turn."""

    behaviour: Behaviour
    other: CreatureId | None = None  # whom it attacks or flees, if that is known


class RestChanged(CreatureFact, frozen=True, tag="rest"):
    rest: Rest | None = None
    nursed: bool = False


class FallChanged(CreatureFact, frozen=True, tag="fall"):
    fall: Fall | None = None


class RisingChanged(CreatureFact, frozen=True, tag="rising"):
    rising: Rising | None = None
    spawn: CreatureId | None = None  # the undead that it has now become


class ChecklistChanged(CreatureFact, frozen=True, tag="checklist"):
    items: tuple[Chore, ...] = ()


class Stocked(CreatureFact, frozen=True, tag="stock"):
    """A creature's supply of an item changed. The item's uses are how many it now has."""

    item: Ability


class Defeated(CreatureFact, frozen=True, tag="defeat"):
    defeat: Defeat


class Overcame(Fact, frozen=True, tag="overcome"):
    """XP fell due for a challenge that is no creature."""

    defeat: Defeat


class Awarded(Fact, frozen=True, tag="award"):
    """Every defeat so far is paid for."""


Event = (
    Resumed
    | SettingChanged
    | CalendarSet
    | SceneSet
    | SkipBegan
    | ClockAdvanced
    | Noted
    | Remarked
    | EncounterSet
    | FightBegan
    | RoundBegan
    | TurnBegan
    | FightEnded
    | Rolled
    | Chose
    | Added
    | Removed
    | Relabelled
    | SheetChanged
    | LevelChanged
    | Seated
    | Unseated
    | HpChanged
    | NonlethalChanged
    | StabilityChanged
    | Died
    | Revived
    | EffectBegan
    | EffectChanged
    | EffectEnded
    | AbilityChanged
    | SlotsChanged
    | PowerPointsChanged
    | SpellCast
    | SpellDismissed
    | AbilityUsed
    | Unaffected
    | Overruled
    | UsesChanged
    | SparedChanged
    | Attacked
    | Thwarted
    | Compelled
    | Manoeuvred
    | Opposed
    | TurningRolled
    | RestChanged
    | FallChanged
    | RisingChanged
    | ChecklistChanged
    | Stocked
    | Defeated
    | Overcame
    | Awarded
)
