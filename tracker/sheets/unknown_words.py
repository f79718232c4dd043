"""Finding the words in a sheet or an ability that no rule would ever act on.

The readers of the notation keep any word, since a stored file must open whole. What is typed now
is checked here.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from msgspec import Struct

from rules.model.ability import Ability, BeginEffect, EndEffects
from rules.model.amounts import Reduction
from rules.model.base import SCORES
from rules.model.keywords import TAGS, THREATS, TRAITS, spells_to_level
from rules.model.predicates import Predicate
from rules.model.sheet import Regeneration, Sheet
from rules.refusal import Refusal, did_you_mean
from rules.srd.conditions import CONDITIONS
from rules.srd.natures import ALIGNMENTS
from rules.srd.skills import SKILLS, WITH_FIELDS
from tracker.sheets.modifiers import BONUS_TYPES
from tracker.sheets.vocabulary import DAMAGE_KINDS, SUBTYPES, TYPES, hyphenated
from tracker.sheets.weapons import weapon_types

Names = Callable[[], Iterable[str]]  # of spells and abilities, which are slow to list


class Vocabulary(NamedTuple):
    sort: str  # what such a word is called
    words: tuple[str, ...]
    takes_names: bool = False
    takes_weapons: bool = False


_THREATS = (*THREATS, *TAGS, *DAMAGE_KINDS, *map(spells_to_level, range(10)))
_SUBTYPES = (*SUBTYPES, *ALIGNMENTS)
_GROUPS = (*TYPES, *_SUBTYPES, *(f"{each} {kind}" for each in _SUBTYPES for kind in TYPES))
_SKILLS = (*SKILLS, *WITH_FIELDS)
_SORTS_OF_GEAR = (
    *("light", "one-handed", "two-handed", "bow", "mechanical", "natural", "unarmed"),
    *("secondary", "projectile", "thrown", "ray", "touch", "grapple"),
    *("simple weapon", "martial weapon"),
    *("light armor", "medium armor", "heavy armor", "shield", "tower shield"),
)
_KIND = Vocabulary("kind of damage", DAMAGE_KINDS)
_TRAIT = Vocabulary("trait", tuple(TRAITS))
THREAT = Vocabulary("kind of harm", _THREATS, takes_names=True)
_EFFECT = Vocabulary(
    "condition, tag or effect",
    (*CONDITIONS, *_THREATS, *BONUS_TYPES, "earlier-fear", "burning"),
    takes_names=True,
)
_FOE = Vocabulary(
    "kind of foe or harm",
    (*_THREATS, *_GROUPS, *CONDITIONS, *TRAITS, *_SKILLS, *SCORES, "melee", "ranged"),
    takes_names=True,
)
_MEANS = Vocabulary(
    "weapon, skill, spell or tag",
    (*_SORTS_OF_GEAR, *_THREATS, *_SKILLS, *SCORES),
    takes_names=True,
    takes_weapons=True,
)
_DEFENCES = {"traits": _TRAIT, "immune": THREAT, "resist": _KIND, "vulnerable": _KIND}
SHEET_WORDS = _DEFENCES | {
    "type": Vocabulary("type of creature", TYPES),
    "subtypes": Vocabulary("subtype", _SUBTYPES),
}
_WORDS_OF: dict[type, dict[str, Vocabulary]] = {
    Sheet: SHEET_WORDS,
    Ability: {"tags": Vocabulary("tag", _THREATS)},
    BeginEffect: _DEFENCES | {"suppresses": _EFFECT},
    EndEffects: {"words": _EFFECT},
    Predicate: {"using": _MEANS, "against": _FOE},
    Reduction: {"bypass": _KIND},
    Regeneration: {"lethal": _KIND},
}


def require_known_words(
    value: object, typed: str, names: Names, vocabulary: Vocabulary | None = None
) -> None:
    """Refuses an unknown word in a value, unless it was in quotes in the text that was typed."""
    if doubt := next(doubts_about(value, typed, names, vocabulary), None):
        raise Refusal(doubt)


def doubts_about(
    value: object, typed: str, names: Names, vocabulary: Vocabulary | None = None
) -> Iterator[str]:
    """Yields a sentence for each unknown word that the text doesn't have in quotes."""
    quoted = hyphenated(f" {typed} ").replace('"', "'")
    for word, among in _words_in(value, vocabulary):
        spelling = hyphenated(word)
        if f"'{spelling}'" not in quoted and not _is_known(spelling, among, names):
            advice = did_you_mean(word, among.words) or did_you_mean(word, names())
            own = f"Write one of your own in quotes: '{word[:40]}'."
            yield f"There is no {among.sort} called {word[:40]}.{advice} {own}"


def _is_known(word: str, among: Vocabulary, names: Names) -> bool:
    if word in among.words or word.replace("-", " ") in among.words:
        return True
    if "craft" in among.words and word.partition("-")[0] in WITH_FIELDS:
        return True
    if among.takes_weapons and weapon_types(word.replace("-", " "), touch=False):
        return True
    return among.takes_names and word in map(hyphenated, names())


def _words_in(value: object, among: Vocabulary | None) -> Iterator[tuple[str, Vocabulary]]:
    if isinstance(value, Struct):
        fields = _WORDS_OF.get(type(value), {})
        for field in value.__struct_fields__:
            yield from _words_in(getattr(value, field), fields.get(field))
    elif isinstance(value, dict):
        yield from _words_in(tuple(value if among else value.values()), among)
    elif isinstance(value, tuple):
        for item in value:
            yield from _words_in(item, among)
    elif isinstance(value, str) and among:
        yield from ((word, among) for word in value.split("+"))
