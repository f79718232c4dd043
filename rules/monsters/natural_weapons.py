"""What a creature's own nature adds to its weapons, and how its natural weapons are summed."""

from rules.dice import Dice
from rules.features.held import held_by
from rules.model.ability import Attack
from rules.model.base import modifier_of
from rules.model.sheet import Sheet
from rules.srd.natures import ALIGNMENTS
from rules.srd.weapons import situation_of

SECONDARY_PENALTY = -5


def innate_kinds(sheet: Sheet, attack: Attack) -> tuple[str, ...]:
    """Returns what an attack counts as against damage reduction, because of who makes it.

    An alignment subtype marks every weapon. Damage reduction that magic or epic weapons overcome
    makes the natural weapons such.
    """
    aligned = tuple(kind for kind in ALIGNMENTS if kind in sheet.subtypes)
    bypass = {kind for each in sheet.dr for kinds in each.bypass for kind in kinds}
    if attack.grip != "natural" or bypass.isdisjoint(("magic", "epic")):
        return aligned
    return (*aligned, "magic", "epic") if "epic" in bypass else (*aligned, "magic")


def is_secondary(sheet: Sheet, attack: Attack, routine: tuple[Attack, ...]) -> bool:
    """Tells whether a natural weapon lags behind the first of its routine, feats and magic aside.

    Multiattack leaves a gap of 2. A gap of 1 is a Weapon Focus that the sheet doesn't list.
    """

    def bare(each: Attack) -> int:
        by_feats = held_by(sheet).total("attack", situation=situation_of(each))
        return each.bonuses[0] - each.enhancement - by_feats

    first = next((each for each in routine if each.ranged == attack.ranged), None)
    if attack.grip != "natural" or first is None:
        return False
    return first.grip not in ("natural", None) or bare(attack) < bare(first) - 1


def natural_bonus(primary_bonus: int, *, secondary: bool) -> int:
    return primary_bonus + (SECONDARY_PENALTY if secondary else 0)


def natural_damage(dice: Dice, strength: int | None, halves: int) -> Dice:
    """Adds that many halves of the Strength bonus. A penalty always counts once."""
    modifier = modifier_of(strength)
    return dice.plus(modifier if modifier < 0 else modifier * halves // 2)
