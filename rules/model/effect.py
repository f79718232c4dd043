"""Effects are data: conditions, buffs, negative levels and the GM's own share one shape."""

from typing import Literal

from rules.model.ability import Enchantment, Qualities, SavingThrow
from rules.model.amounts import Modifier, Percent
from rules.model.base import Amount, Bonus, Count, CreatureId, Level, Name, SpellLevel, Value
from rules.model.metamagic import Metamagic
from rules.model.sheet import Conjured, Form
from rules.model.tactics import Swing

# A place in the order of a round; lower acts earlier. It starts (-initiative, -modifier) and
# goes on with as many numbers as it takes to fit between two others.
Place = tuple[int, ...]
TOP_OF_ROUND: Place = ()

NEGATIVE_LEVEL = "negative level"


class Moment(Value, frozen=True, order=True, array_like=True):
    """The time just before a place in the order, in the round that starts at `clock`."""

    clock: int
    place: Place = TOP_OF_ROUND


class LostPower(Value, frozen=True):
    name: Name
    level: SpellLevel


class Origin(Value, frozen=True):
    """The use of an ability that an effect comes from."""

    ability: str = ""
    by: CreatureId | None = None
    level: Level = 1  # the caster level
    dc: Count | None = None  # None allows no save.
    spell_level: SpellLevel | None = None  # None for all but a spell
    tags: tuple[str, ...] = ()
    alignment: tuple[str, ...] = ()  # the user's
    metamagic: tuple[Metamagic, ...] = ()
    strength: Percent = 100  # less for a shadow that is disbelieved, or a spell partly turned
    casting: Count = 0  # tells it from its user's other castings of the ability; 0 is unknown


Role = Literal[
    "holding", "attached", "held", "swallowed", "engulfed", "pinned", "feinted", "watching",
    "riding", "passed", "assisted", "guarded",
]  # fmt: skip


class Link(Value, frozen=True):
    """What an effect's bearer is to another creature, as in a grapple or in the saddle."""

    role: Role
    other: CreatureId | None = None  # None for a spell's own limbs
    bonus: Bonus | None = None  # the holder's grapple bonus if not its usual one, or an ally's help
    weapon: Name | None = None  # the weapon that won the hold
    armor_class: Count | None = None  # the gizzard's, for one who is swallowed
    since: Moment | None = None


class Effect(Qualities, frozen=True):
    name: Name
    id: int = 0  # This and `began` are given as the effect begins.
    began: int = 0
    source: str | None = None  # to show the GM, and to tell pools of temporary hp apart
    origin: Origin = Origin()
    ends: Moment | None = None
    next_repeat: Moment | None = None
    passes: Count = 0  # how many of its repeated saves were passed in a row
    modifiers: tuple[Modifier, ...] = ()
    resist: dict[str, Count] = {}
    temp_hp: Amount = 0
    points: Amount | None = None  # what is left of a ward that gets used up
    unhealing: Amount = 0  # nonlethal damage that it has dealt, which stays while it lasts
    resisted_by: dict[CreatureId, bool] = {}  # of a held spell: whose resistance stopped it or not
    link: Link | None = None
    power: LostPower | None = None  # what a negative level holds back
    dormant: "Effect | None" = None  # all that it would do, while it is suppressed
    enchantment: Enchantment | None = None
    form: Form | None = None
    conjured: Conjured | None = None  # the creature that its later outcomes bring
    follow_up: Swing | None = None  # an extra attack that its bearer may make now

    @property
    def coming_save(self) -> tuple[Moment, SavingThrow, int] | None:
        """Returns when its next timed save falls due, the save, and its DC."""
        for due, outcomes in ((self.next_repeat, self.repeats), (self.ends, self.then)):
            for save in outcomes:
                if due and isinstance(save, SavingThrow):
                    dc = self.origin.dc if save.dc is None else save.dc
                    return None if dc is None else (due, save, dc)
        return None
