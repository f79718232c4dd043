"""One ability as a block prints it, in the spelling that the patterns look for."""

import re
from functools import cache
from string import Template
from typing import NamedTuple

from rules.model.ability import Attack, HarmScore, UseAbility
from rules.model.sheet import Sheet
from rules.monsters.natural_weapons import innate_kinds
from rules.srd.defences import WEAPON_TYPES
from rules.srd.weapons import every_attack
from tracker.content.usual import wordings
from tracker.importers.names import name_words
from tracker.sheets.vocabulary import ENERGIES

_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NUMBERS = {"a": "1", "an": "1"} | {word: str(n) for n, word in enumerate(_COUNTS, 1)}
COUNT = rf"(?:\d{{1,3}}|{'|'.join(_COUNTS)})"
_EXPOSING = frozenset({"aura", "gaze", "presence", "stench"})
_VERBS = {"bitten": "bite", "stung": "sting", "gored": "gore"}


class NotUnderstood(Exception):
    """A word of an ability is in no pattern, or its parts fit together in no known way."""


def number(word: str) -> str:
    return _NUMBERS.get(word, word)


@cache
def pattern(source: str) -> re.Pattern[str]:
    """Compiles one of the wordings, with its `$parts` filled in and its lines joined."""
    source = re.sub(r"\\\n *", "", source)
    while (filled := Template(source).safe_substitute(wordings("parts"))) != source:
        source = re.sub(r"\\\n *", "", filled)
    return re.compile(source)


class Subject(NamedTuple):
    name: str
    sheet: Sheet  # the creature's, as yet without abilities
    aside: str  # what follows its name in a list: `2 claws, 1d6+7`
    text: str  # its paragraph
    riders: tuple[str, ...] = ()  # what attack lines may call it: `plus disease`
    is_aura: bool = False

    @property
    def is_exposure(self) -> bool:
        return self.is_aura or not _EXPOSING.isdisjoint(self.name.split())

    @property
    def drains_without_hold(self) -> bool:
        """Tells whether it is a blood drain that comes with a hit. The usual one needs a hold."""
        return self.name == "blood drain" and (
            "swarm" in self.sheet.subtypes or any(self.carriers())
        )

    @property
    def universal(self) -> dict[str, str]:
        """Returns what Pathfinder's universal rules say of it, unless it has its own paragraph."""
        is_its_own = self.text or self.drains_without_hold
        return {} if is_its_own else dict(wordings("universal").get(self.name, {}))

    def carriers(self) -> list[Attack]:
        """Returns the attacks whose lines name it, or print its harm."""
        signs = {*map(UseAbility, (self.name, *self.riders)), *self.printed_harms()}
        return [hit for hit in every_attack(self.sheet) if not signs.isdisjoint(hit.riders)]

    def dealers(self) -> list[Attack]:
        """Returns the attacks that deal the energy that its paragraph is titled with."""
        attacks = every_attack(self.sheet) if self.text and self.name in ENERGIES else ()
        return [hit for hit in attacks if any(self.name in part.kinds for part in hit.damage)]

    def printed_harms(self) -> list[HarmScore]:
        """Returns the riders, such as `1d4 Wis drain`, that a paragraph `Wisdom Drain` is about."""
        riders = (rider for hit in every_attack(self.sheet) for rider in hit.riders)
        harms = [each for each in riders if isinstance(each, HarmScore) and self.text]
        title = self.spelled(self.name).split() if harms else []
        return [each for each in harms if each.score in title]

    def attacks_in(self, text: str) -> list[Attack]:
        """Returns the attacks that are marked in a spelled text."""
        marked = re.findall(r"<([^>]+)>", text)
        return [hit for hit in every_attack(self.sheet) if _key_word(hit) in marked]

    def blow(self, attacks: list[Attack]) -> str:
        """Returns the kinds that the first of these weapons deals, or else those of a squeeze."""
        if named := next((hit for hit in attacks if hit.damage), None):
            return " ".join(named.damage[0].kinds)
        bodily = (hit for hit in every_attack(self.sheet) if hit.damage and hit.grip == "natural")
        kinds = next((hit.damage[0].kinds for hit in bodily), ())
        return " ".join(("bludgeoning", *(k for k in kinds if k not in (*WEAPON_TYPES, *ENERGIES))))

    def innate(self) -> str:
        """Returns what its nature makes a natural weapon count as, against damage reduction."""
        return " ".join(innate_kinds(self.sheet, Attack("claw", (0,), grip="natural")))

    def spelled(self, text: str) -> str:
        text = re.sub(r"(?<=[a-z)])\.(?=[A-Z])", ". ", text).lower()
        text = re.sub(rf"\b{COUNT}\b(?! who| that| of\b)", lambda word: number(word[0]), text)
        word = rf"(?:{'|'.join(map(re.escape, name_words(self.sheet.name))) or 'it'})(?:e?s)?\b"
        name = rf"{word}(?: {word})*"
        text = re.sub(rf"\b(?:an?|the|this|that)(?: same)? {name}('s)?", _as_it, text)
        text = re.sub(rf"\b(?:an)?other {name}|(?<=except ){name}", "kin", text)
        for verb, weapon in _VERBS.items():
            text = re.sub(rf"\b{verb}(?: by it\b)?", f"hit by its {weapon}", text)
        for weapon in {_key_word(hit) for hit in every_attack(self.sheet)} - {""}:
            named = rf"(?<!ranged )(?<!melee )\b(?:incorporeal )?{re.escape(weapon)}(?: slap)?s?\b"
            text = re.sub(named, f"<{weapon}>", text)
        for source, plain in wordings("spellings").items():
            text = pattern(source).sub(plain, text)
        return " ".join(text.split())


def _as_it(found: re.Match[str]) -> str:
    return "its" if found[1] else "it"


def _key_word(attack: Attack) -> str:
    """Returns the word that prose calls it by: `tail` for a tail slap, `chain` for +1 chain."""
    words = name_words(re.sub(r"\(.*| of .*| (?:slap|attack)s?$", "", attack.name))
    return words[-1] if words else ""


def names_of(attacks: list[Attack]) -> str:
    if not attacks:
        raise NotUnderstood
    return ", ".join(dict.fromkeys(attack.name for attack in attacks))
