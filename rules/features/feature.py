"""What a class feature or a feat can bring."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from rules.model.ability import Ability
from rules.model.amounts import Modifier, Reduction
from rules.model.base import Save, Score


class Holder(Struct, frozen=True):
    """The figures that a feature's ability is made from."""

    level: int  # in the feature's class
    steps: int = 1  # how often the feature has been gained or improved
    character_level: int = 1
    wis: int = 0  # This and `cha` are the modifiers in force.
    cha: int = 0
    drained: int = 0  # Negative levels take no feature away, but count in its sums.

    @property
    def effective_level(self) -> int:
        return max(0, self.level - self.drained)


class Feature(Struct, frozen=True):
    """A class feature or a feat. Its numbers count once for each step."""

    name: str
    levels: Sequence[int] = (1,)  # the class levels at which it is gained or improves
    grants: Callable[[Holder], Ability] | None = None
    traits: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()
    dr: Reduction | None = None
    against: tuple[Modifier, ...] = ()  # bonuses that count only against something
    spell_resistance: int | None = None  # what it adds to the class level
    # A sheet's totals count these already, so they matter only when a level or a score changes.
    speed: int = 0
    ac: int = 0
    init: int = 0
    save: Save | None = None  # the one that it raises by 2
    score_to_saves: Score | None = None
    score_to_ac: Score | None = None
    unarmored: bool = False  # Armor or a shield takes those numbers away.
    # No rule here runs it, so with a lost level the player must strike it off.
    on_paper: bool = False

    def steps_at(self, level: int) -> int:
        return sum(step <= level for step in self.levels)
