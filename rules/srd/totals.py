"""Changes to all of a sheet's attacks, and the swings that base attack allows."""

from collections.abc import Callable

from msgspec.structs import replace

from rules.model.ability import Attack
from rules.model.sheet import Sheet

ITERATIVE_STEP = 5  # what each later swing of a weapon loses
_MOST_ITERATIVES = 4


def shift_attacks(sheet: Sheet, *, melee: int, ranged: int) -> Sheet:
    def shifted(attack: Attack) -> Attack:
        change = ranged if attack.ranged else melee
        return replace(attack, bonuses=tuple(bonus + change for bonus in attack.bonuses))

    return with_attacks(sheet, shifted)


def with_attacks(sheet: Sheet, change: Callable[[Attack], Attack]) -> Sheet:
    """Returns the sheet with each attack changed, in the order of `every_attack`."""
    return replace(
        sheet,
        attacks=tuple(map(change, sheet.attacks)),
        full_attacks=tuple(tuple(map(change, routine)) for routine in sheet.full_attacks),
    )


def iteratives_at(base_attack: int) -> int:
    """Returns the attacks of a full attack: a second at +6, a third at +11, a fourth at +16."""
    return min(_MOST_ITERATIVES, 1 + max(0, base_attack - 1) // ITERATIVE_STEP)


def iterative_bonuses(first: int, swings: int) -> tuple[int, ...]:
    return tuple(first - ITERATIVE_STEP * swing for swing in range(swings))
