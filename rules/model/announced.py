"""What a player says in place of a die's face."""

from typing import Literal

from rules.model.base import Value


class Announced(Value, frozen=True):
    """A total that holds every bonus already, so nothing is added to it."""

    total: int = 0
    natural: Literal[1, 20] | None = None  # said in place of a total
    threat: Literal["threat", "crit"] | None = None  # still to be confirmed, or confirmed
    extras: tuple[int, ...] = ()  # how much of a total of damage is of the hit's later kinds
    damage: "Announced | None" = None  # what was said with an attack, for if it hits
    passes: bool | None = None  # said in place of a total: "hit" or "miss", "pass" or "fail"

    def shares(self, kinds: int) -> list[int]:
        """Returns the damage of each of a hit's kinds. The first gets what isn't told apart."""
        extras = [*self.extras, *[0] * kinds][: kinds - 1]
        return [self.total - sum(extras), *extras]

    def __str__(self) -> str:
        parts = "+".join(map(str, self.shares(1 + len(self.extras))))
        said = f"nat{self.natural}" if self.natural else parts
        said = said if self.passes is None else "pass" if self.passes else "fail"
        return f"{said}{self.threat or ''}{f' for {self.damage}' if self.damage else ''}"


Given = int | Announced  # a face or a sum of faces, or a total
