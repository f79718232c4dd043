"""One ability as a block prints it, and a reading of it."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

from rules.model.ability import Attack, UseAbility
from rules.model.sheet import Sheet
from rules.srd.defences import WEAPON_TYPES
from rules.srd.weapons import every_attack
from tracker.importers.names import name_words
from tracker.importers.statblocks.specials.phrases import sentences
from tracker.sheets.vocabulary import ENERGIES
from tracker.sheets.weapons import is_natural

# Verbs that name the weapon.
_WEAPON_OF = {
    "bitten": "bite", "biting": "bite", "stung": "sting", "gored": "gore", "clawed": "claw",
    "slammed": "slam", "touche": "touch", "touched": "touch",
}  # fmt: skip


EXTRAORDINARY = "tags extraordinary"


class Subject(Struct, frozen=True):
    """What a reader has to go on. Its words are in lower case."""

    name: str
    sheet: Sheet  # the creature's, as yet without abilities
    mark: str = ""  # "ex", "su", "sp" or "ps"
    aside: str = ""  # what follows its name in a list: `2 claws, 1d6+7`
    text: str = ""  # its paragraph
    dc: str = ""  # This creature's own, from a table or a remark. It comes before the paragraph's.
    dice: str = ""  # likewise
    riders: tuple[str, ...] = ()  # what attack lines may call it: `plus disease`
    pathfinder: bool = False  # whose rules fill in what a one-line form leaves out

    @property
    def words(self) -> str:
        return ". ".join(filter(None, (self.aside, self.text)))

    @property
    def opening(self) -> str:
        """Returns the first sentence of its paragraph, or else its aside."""
        return sentences(self.text)[0] or self.aside

    def carriers(self) -> list[Attack]:
        """Returns the attacks whose lines name it."""
        names = [UseAbility(name) for name in (self.name, *self.riders)]
        return [hit for hit in every_attack(self.sheet) if any(n in hit.riders for n in names)]

    def attacks_in(self, text: str) -> list[Attack]:
        """Returns the creature's attacks that the text names."""
        if " " in (own := self.sheet.name.lower()):
            text = text.replace(own, "")  # A vine lasher's name says nothing of its vines.
        words = {_WEAPON_OF.get(word, word) for word in name_words(text)}
        return [hit for hit in every_attack(self.sheet) if _key_word(hit) in words]

    def kinds_of_blow(self, attacks: Iterable[Attack] = ()) -> str:
        """Returns the kinds that the first of these weapons deals, or else those of a crush."""
        for attack in attacks:
            if attack.damage:
                return " ".join(attack.damage[0].kinds)
        bodily = (hit for hit in every_attack(self.sheet) if hit.damage and is_natural(hit.name))
        kinds = next((hit.damage[0].kinds for hit in bodily), ())
        return " ".join(("bludgeoning", *(k for k in kinds if k not in (*WEAPON_TYPES, *ENERGIES))))


def _key_word(attack: Attack) -> str:
    """Returns the word that prose calls it by: `tail` for a tail slap, `chain` for +1 chain."""
    words = name_words(re.sub(r"\(.*| of .*| (?:slap|attack)s?$", "", attack.name))
    return words[-1] if words else ""


def trigger_with(trigger: str, attacks: Iterable[Attack]) -> str:
    names = ", ".join(dict.fromkeys(attack.name for attack in attacks))
    return f"on {trigger} with {names}" if names else f"on {trigger}"


class Draft(NamedTuple):
    """An ability in the notation. With no clauses, the rest of the sheet already does its work."""

    clauses: tuple[str, ...]
    name: str = ""  # if it isn't the subject's
    whole: bool = True  # False if the text has figures that are left to the GM
    text: str | None = None  # if it isn't the subject's

    @classmethod
    def of(cls, *clauses: str, name: str = "", whole: bool = True) -> "Draft":
        return cls(tuple(filter(None, clauses)), name, whole)


def keyed(key: str, *values: str) -> str:
    """Makes a clause such as `tags fear, sonic`, or nothing if it has no values."""
    listed = ", ".join(dict.fromkeys(filter(None, values)))
    return f"{key} {listed}" if listed else ""
