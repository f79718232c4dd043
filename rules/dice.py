"""Dice notation. Rolling is someone else's job: the rules hold no randomness."""

import re
from collections.abc import Collection
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from rules.limits import MAX_DICE, MAX_NUMBER, MAX_SIDES
from rules.refusal import Refusal

_TERM = r"(?:[0-9]{0,12}d(?:[0-9]{1,12}|%)|[0-9]{1,12})"
NOTATION = re.compile(rf"[+-]?{_TERM}(?:[+-]{_TERM}){{0,19}}", re.IGNORECASE)
_SIGNED_TERM = re.compile(r"([+-]?)([0-9]*)(?:d([0-9]+|%))?")


class Dice(Struct, frozen=True):
    """Groups of (count, sides) and a flat bonus. A negative count is subtracted."""

    groups: tuple[tuple[int, int], ...] = ()
    bonus: int = 0
    empowered: bool = False  # Half of the roll is added, its flat bonus included.
    maximized: bool = False  # Only with `empowered`: alone, it leaves nothing to roll.

    @property
    def lowest(self) -> int:
        """Returns the least that the faces can sum to, without the bonus."""
        return sum(min(count, count * sides) for count, sides in self.groups)

    @property
    def highest(self) -> int:
        return sum(max(count, count * sides) for count, sides in self.groups)

    def plus(self, bonus: int) -> "Dice":
        return replace(self, bonus=self.bonus + bonus)

    def joined(self, other: "Dice") -> "Dice":
        """Returns the sum of two rolls, with like dice counted together."""
        counts: dict[tuple[int, bool], int] = {}
        for count, sides in (*self.groups, *other.groups):
            counts[sides, count > 0] = counts.get((sides, count > 0), 0) + count
        groups = tuple((count, sides) for (sides, _), count in counts.items() if count)
        return replace(self, groups=groups, bonus=self.bonus + other.bonus)

    def times(self, factor: int) -> "Dice":
        groups = tuple((count * factor, sides) for count, sides in self.groups)
        return replace(self, groups=groups, bonus=self.bonus * factor)

    def with_metamagic(self, feats: Collection[str]) -> "Dice":
        if not (feats and self.groups):
            return self
        if "empower" in feats:
            return replace(self, empowered=True, maximized="maximize" in feats)
        return Dice((), self.highest + self.bonus) if "maximize" in feats else self

    def gains(self, rolled: int) -> tuple[tuple[str, int], ...]:
        """Returns what metamagic adds to a roll of that much, its flat bonus included."""
        if not self.empowered:
            return ()
        rest = (("maximized", self.highest + self.bonus - rolled),) if self.maximized else ()
        return (*rest, ("empowered", rolled // 2))

    def bare(self) -> "Dice":
        return Dice(self.groups)

    def __str__(self) -> str:
        return _written(self.groups, self.bonus)


@lru_cache(maxsize=1024)
def _written(groups: tuple[tuple[int, int], ...], bonus: int) -> str:
    terms = "".join(f"{count:+}d{sides}" for count, sides in groups)
    if bonus or not terms:
        terms += f"{bonus:+}"
    return terms.removeprefix("+")


@lru_cache(maxsize=512)
def parse_dice(text: str) -> Dice:
    """Reads `7`, `d20`, `d%` or `2d6+1d4-1`."""
    if not NOTATION.fullmatch(text):
        raise Refusal(f"'{text}' is not a number or dice. Try 7 or 2d6+3.")
    groups: list[tuple[int, int]] = []
    bonus = 0
    for sign, count, sides in _SIGNED_TERM.findall(text.lower()):
        if sides:
            groups.append((int(sign + (count or "1")), 100 if sides == "%" else int(sides)))
        elif count:
            bonus += int(sign + count)
    if sum(abs(count) for count, _ in groups) > MAX_DICE:
        raise Refusal(f"{text} is more than {MAX_DICE:,} dice.")
    if not all(count and 1 <= sides <= MAX_SIDES for count, sides in groups):
        raise Refusal(f"{text} can't be rolled: use at least one die, of 1 to {MAX_SIDES:,} sides.")
    if abs(bonus) > MAX_NUMBER:
        raise Refusal(f"{text} is past the limit of {MAX_NUMBER:,}.")
    return Dice(tuple(groups), bonus)


D4, D10, D12, D20, D100 = (Dice(((1, sides),)) for sides in (4, 10, 12, 20, 100))
