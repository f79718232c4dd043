"""Which of the GM's words suit an attack, and which need a feat."""

from rules.model.ability import Attack
from rules.model.circumstances import SAID, WORKED_OUT
from rules.model.tactics import Tactics
from rules.srd.weapons import situation_of
from rules.stats import Stats
from rules.table import Table

_IN_MELEE = {
    "flank": "Flanking",
    "charge": "A charge",
    "smite": "A smite",
    "above": "Higher ground",
    "two-handed": "Two hands",
    "opportunity": "An attack of opportunity",
    "whirlwind": "A whirlwind attack",
    "awesome": "An awesome blow",
}
_AT_RANGE = {"engaged": "A shot into melee", "rapid": "A rapid shot", "manyshot": "Manyshot"}
_AT_RANGE |= dict.fromkeys(("hustling", "running"), "A penalty for the mount's pace")
_MANYSHOT_RANGE = 30


def melee_reason(tactics: Tactics) -> str | None:
    """Returns what makes it a melee attack, if anything does."""
    if tactics.power_attack or tactics.expertise:
        return "Power Attack" if tactics.power_attack else "Combat Expertise"
    return next((_IN_MELEE[word] for word in tactics.words if word in _IN_MELEE), None)


def ranged_reason(tactics: Tactics) -> str | None:
    reasons = (_AT_RANGE[word] for word in tactics.words if word in _AT_RANGE)
    return next(reasons, None if tactics.feet is None else "A range")


def require_fitting_words(table: Table, attacker: Stats, weapon: Attack, tactics: Tactics) -> None:
    name = attacker.creature.name
    for word in tactics.words:
        if word not in SAID and word not in WORKED_OUT:
            require_allowed(table, attacker, word)
    blow = "A nonlethal blow" if tactics.nonlethal else None
    if weapon.ranged and (what := melee_reason(tactics) or blow):
        table.object_to(f"{what} needs a melee attack, and {name}'s {weapon.name} is ranged.")
    if not weapon.ranged and (what := ranged_reason(tactics)):
        table.object_to(f"{what} needs a ranged attack, and {name}'s {weapon.name} is not.")
    if "two-handed" in tactics and weapon.grip in ("light", "natural", "unarmed"):
        table.object_to(f"A second hand adds nothing to a {weapon.grip} weapon.")
    if tactics.arrows > 1:
        most = 1 + attacker.total("arrows", situation_of(weapon))
        if weapon.grip != "bow" or (tactics.feet or 0) > _MANYSHOT_RANGE:
            table.object_to(f"Manyshot needs a bow, and a target within {_MANYSHOT_RANGE} ft.")
        if tactics.arrows > most:
            table.object_to(f"{name}'s base attack allows only {most} arrows at once.")


def require_allowed(table: Table, stats: Stats, word: str, *, trusting: bool = False) -> None:
    """Objects to a word that needs a feat. When `trusting`, a sheet that lists none may use it."""
    if word not in stats.words_of("allows") and (stats.sheet.feats or not trusting):
        table.object_to(f"{stats.creature.name} has no feat that allows {word}.")
