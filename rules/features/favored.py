"""A ranger's favored enemies."""

from rules.features.held import held_by
from rules.model.amounts import Modifier
from rules.model.predicates import Predicate
from rules.model.sheet import Sheet

_STEP = 2
_SKILLS = ("bluff", "listen", "sense motive", "spot", "survival")


def favored_enemies(sheet: Sheet) -> dict[str, int]:
    """Returns the bonus against each enemy, within what the ranger's levels allow."""
    steps = held_by(sheet).total("favored_enemies")
    if not steps:
        return {} if sheet.classes else {kind: n or _STEP for kind, n in sheet.favored.items()}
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
    """Returns the bonuses. They share a type, so only the highest that fits counts."""
    return [
        modifier
        for kind, bonus in favored_enemies(sheet).items()
        for modifier in (
            Modifier("damage", bonus, "favored enemy", when=Predicate(against=(kind,))),
            Modifier("skills", bonus, "favored enemy", when=Predicate(_SKILLS, (kind,))),
        )
    ]
