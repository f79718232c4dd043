"""What makes a sheet a trap's."""

from rules.model.base import Count, Value

TRAP = "trap"  # its type and its abilities' tag, which a bonus names after `vs`


class Trap(Value, frozen=True):
    """A trap stands in the campaign as a hidden foe that nothing hurts.

    So it attacks, casts and takes a place in the order by the same rules as a creature.
    """

    search: Count | None = None  # the DCs
    disable: Count | None = None
    resets: bool = False  # It is ready again by itself.
    is_set: bool = False  # It was put in the campaign ahead of being sprung.
    each_round: bool = False
    choice: str | None = None  # among its spell's options
