"""When something counts: tests of a creature, and tests of a roll."""

from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec import Struct

from rules.model.base import Score, Value

CreatureFigure = Literal["hd", "cl", "hp", "size", Score]
# All but the first two are as the sheet has them, and `perform` is its most ranks in one art.
RollFigure = Literal["range", "arrows", "bab", "perform", Score]


class IsOneOf(Value, frozen=True, tag_field="test", tag="is"):
    """Holds if any of these words is true of the creature or the roll."""

    words: tuple[str, ...]
    negated: bool = False

    def holds(self, true_words: frozenset[str] | set[str]) -> bool:
        return true_words.isdisjoint(self.words) == self.negated


class Within(Value, frozen=True, tag_field="test", tag="within"):
    """Holds if a figure lies between two bounds.

    Sizes count from 0 for Fine. Relative bounds count from the ability's level or the user's size.
    """

    figure: CreatureFigure | RollFigure
    least: int | None = None
    most: int | None = None
    relative: bool = False

    def holds(self, found: int) -> bool:
        above = self.least is None or found >= self.least
        return above and (self.most is None or found <= self.most)


Filter = tuple[IsOneOf | Within, ...]  # All must hold.


class Situation(Struct, frozen=True, cache_hash=True):
    """One roll, as one creature meets it. `rules.srd.situations` builds these."""

    using: frozenset[str] = frozenset()  # its weapon, skill or spell: "longsword", "evocation"
    against: frozenset[str] = frozenset()  # the other creature or the threat: "giant", "poison"
    words: frozenset[str] = frozenset()  # the circumstances: "ranged", "charge"
    feet: int = 0
    arrows: int = 1

    @classmethod
    def of(cls, *words: str, using: Iterable[str] = (), against: Iterable[str] = ()) -> "Situation":
        return cls(frozenset(using), frozenset(against), frozenset(words))

    def plus(self, *words: str) -> "Situation":
        return Situation(self.using, self.against, self.words.union(words), self.feet, self.arrows)


ANY_TIME = Situation()  # Only what has no predicate counts.


class Predicate(Value, frozen=True):
    """`with longsword vs undead if charge`. Each part that is given must hold."""

    using: tuple[str, ...] = ()  # any of them
    against: tuple[str, ...] = ()  # any of them
    tests: Filter = ()  # of the circumstances, and of the creature that has the predicate

    def holds(
        self, situation: Situation, own_words: frozenset[str], own_figures: Mapping[str, int]
    ) -> bool:
        if self.using and situation.using.isdisjoint(self.using):
            return False
        if self.against and situation.against.isdisjoint(self.against):
            return False
        if not self.tests:
            return True
        words = situation.words | own_words
        figures = {"range": situation.feet, "arrows": situation.arrows, **own_figures}
        return all(
            test.holds(words) if isinstance(test, IsOneOf) else test.holds(figures[test.figure])
            for test in self.tests
        )


def versus(*words: str) -> Predicate:
    return Predicate(against=words)
