"""A ranger's favored enemies."""

from rules.features.lists import FAVORED_ENEMY
from rules.model.amounts import Modifier
from rules.model.sheet import Sheet

_STEP = 2
FAVORED_SKILLS = ("bluff", "listen", "sense motive", "spot", "survival")


def favored_enemies(sheet: Sheet) -> dict[str, int]:
    """Returns the bonus against each enemy, within what the ranger's levels allow."""
    level = sum(taken.levels for taken in sheet.classes if taken.name == "ranger")
    if not level:
        return {} if sheet.classes else {kind: n or _STEP for kind, n in sheet.favored.items()}
    steps = FAVORED_ENEMY.steps_at(level)
    chosen = dict(list(sheet.favored.items())[:steps])
    bonuses = {kind: bonus or _STEP for kind, bonus in chosen.items()}
    # Each step after the first also raises one bonus.
    spare = _STEP * (len(bonuses) + steps - 1) - sum(bonuses.values())
    if unstated := [kind for kind, bonus in chosen.items() if not bonus]:
        bonuses[unstated[0]] += max(0, spare)
    for _ in range(-spare):
        bonuses[max(reversed(bonuses), key=bonuses.__getitem__)] -= 1
    return bonuses


def favored_modifiers(sheet: Sheet) -> list[Modifier]:
    """Returns the damage bonuses. They share a type, so only the highest that fits counts."""
    return [
        Modifier("damage", bonus, "favored enemy", against=kind)
        for kind, bonus in favored_enemies(sheet).items()
    ]
