"""The one type for a feat, a racial trait, a class feature and a domain's power."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.model.ability import Ability, BeginEffect
from rules.model.base import Count, Level, Name, Save, Value
from rules.model.predicates import Predicate

FeatureKind = Literal["feat", "race", "class", "domain", "item", "bond"]


class Progression(Value, frozen=True):
    """What each level of a class is worth, or each of a type's own Hit Dice."""

    hit_die: Annotated[int, Meta(ge=2, le=100)]
    attack: Literal["good", "average", "poor"]
    good_saves: tuple[Save, ...]
    skill_points: Count


class Feature(Value, frozen=True):
    """A sheet holds these, so that a log needs no other file.

    One counts while the sheet has what it comes from. A sheet holds all the features of its
    classes, as a level can be lost or restored in the middle of a command.
    """

    name: Name
    kind: FeatureKind
    of: str  # the feat as the sheet lists it, or the race, class or domain
    levels: tuple[Level, ...] = (1,)  # the class levels at which it is gained or improves
    needs: Predicate | None = None  # of the sheet
    gives: BeginEffect | None = None  # what an effect would give, at all times
    abilities: tuple[Ability, ...] = ()
    reminders: tuple[Ability, ...] = ()  # what is left to the GM: only a trigger and a text each
    progression: Progression | None = None  # for a class whose table is the GM's own
    unknown: bool = False  # We have no entry for it, so all of it is the GM's.

    @property
    def runs(self) -> bool:
        return bool(self.gives or self.abilities or self.progression)
