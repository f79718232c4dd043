"""The game's terms as they are typed: kinds of damage, scores and modifiers."""

import re
from collections.abc import Iterable

from rules.limits import MAX_BONUS
from rules.model.base import Score
from rules.model.effect import STATS, Modifier, Stat
from rules.refusal import Refusal
from tracker.grammar import values
from tracker.sheets.vocabulary import DAMAGE_KINDS, SCORE_NAMES, read_kind

MODIFIER = re.compile(r"([a-z_]+)([+-][0-9]{1,9})(?::([a-z-]+))?", re.IGNORECASE)
_STAT_WORDS: dict[str, Stat] = {stat: stat for stat in STATS if stat != "level"}
_BONUS_TYPES = (
    *("alchemical", "armor", "circumstance", "competence", "deflection", "dodge", "enhancement"),
    *("insight", "luck", "morale", "natural", "profane", "racial", "resistance", "sacred"),
    *("shield", "size", "untyped"),
)


def read_kinds(text: str) -> tuple[str, ...]:
    words = text.lower().replace(",", " ").replace("cold iron", "cold-iron").split()
    return tuple(dict.fromkeys(map(_read_kind, words)))


def _read_kind(word: str) -> str:
    """A start of a known kind stands for it. Any other word is a kind of weapon."""
    if not word.replace("-", "").isalpha():
        raise Refusal(f"'{word[:30]}' is no kind of damage. Try fire, silver or nonlethal.")
    if word == "nl":
        return "nonlethal"
    if values.matches(word, DAMAGE_KINDS):
        return values.pick(word, DAMAGE_KINDS, "kind")
    return read_kind(word)


def read_score(word: str) -> Score:
    return SCORE_NAMES[values.pick(word, SCORE_NAMES, "ability score")]


def read_modifiers(words: Iterable[str]) -> tuple[Modifier, ...]:
    return tuple(map(_read_modifier, words))


def _read_modifier(word: str) -> Modifier:
    """`attack+2:morale`, `ac-1`."""
    if not (match := MODIFIER.fullmatch(word)):
        raise Refusal(f"'{word[:30]}' is no modifier. Try attack+2:morale or ac-1.")
    stat = _STAT_WORDS[values.pick(match[1], _STAT_WORDS, "number that an effect can change")]
    amount = values.read_number(match[2], "A modifier", -MAX_BONUS, MAX_BONUS)
    return Modifier(stat, amount, values.pick(match[3] or "untyped", _BONUS_TYPES, "type of bonus"))
