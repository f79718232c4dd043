"""The words that the rules act on, and the other spellings of them."""

import re
from collections.abc import Collection, Iterable

from rules.model.base import SIZES as SIZES
from rules.model.base import Score
from rules.model.keywords import TAGS, THREATS, TRAITS
from rules.model.sheet import Magic
from rules.refusal import Refusal, did_you_mean
from rules.srd.classes import CLASSES, MANIFESTERS
from rules.srd.defences import BASIC_ENERGIES, WEAPON_TYPES
from rules.srd.natures import ALIGNMENTS
from tracker.sheets.phrases import split_list
from tracker.system.text import either

SIZE_LETTERS = {size[0]: size for size in SIZES}
WEAPON_TYPE_LETTERS = {kind[0].upper(): kind for kind in WEAPON_TYPES}
TYPES = (
    *("aberration", "animal", "construct", "dragon", "elemental", "fey", "giant"),
    *("monstrous humanoid", "humanoid", "magical beast", "ooze", "outsider", "plant"),
    *("undead", "vermin"),
)
SUBTYPES = (
    *("air", "angel", "aquatic", "archon", "augmented", "cold", "demon", "devil", "dwarf"),
    *("earth", "elf", "extraplanar", "fire", "gnoll", "gnome", "goblinoid", "halfling", "human"),
    *("incorporeal", "native", "orc", "reptilian", "shapechanger", "swarm", "water"),
    *("half-elf", "half-orc", "kobold", "psionic", "hag"),
    *(f"augmented-{each.replace(' ', '-')}" for each in TYPES),
)
ENERGIES = (*BASIC_ENERGIES, "force", "positive", "negative")
MATERIALS = ("adamantine", "cold-iron", "silver")
DAMAGE_KINDS = (
    *(*ENERGIES, *WEAPON_TYPES, *ALIGNMENTS, *MATERIALS),
    *("magic", "epic", "spell", "nonlethal", "divine", "falling", "ghost-touch"),
)
_WEAPON_QUALITIES = {"flaming": "fire", "frost": "cold", "shock": "electricity", "holy": "good"}
IMMUNITIES = (
    *(*ENERGIES, *WEAPON_TYPES),
    *("poison", "disease", "fear", "mind-affecting", "paralysis", "stunning", "sleep"),
    *("petrification", "fatigue", "nonlethal", "critical-hits", "energy-drain"),
    *("ability-damage", "ability-drain", "death", "tripping", "magic-sleep"),
)
SCORE_NAMES: dict[str, Score] = {
    "strength": "str",
    "dexterity": "dex",
    "constitution": "con",
    "intelligence": "int",
    "wisdom": "wis",
    "charisma": "cha",
}
SCORE_WORDS: dict[str, Score] = SCORE_NAMES | {score: score for score in SCORE_NAMES.values()}

CASTING_CLASSES: dict[str, tuple[Magic, Score]] = {
    name: ("spontaneous" if each.spontaneous else "prepared", each.casting)
    for name, each in CLASSES.items()
    if each.casting
}
CASTING_CLASSES |= {name: ("psionic", score) for name, score in MANIFESTERS.items()}
CLASS_ABBREVIATIONS = {short: name for name, each in CLASSES.items() for short in each.also_called}

_SYNONYMS = {
    "alchemical-silver": "silver",
    "critical": "critical-hits",
    "critical-hit": "critical-hits",
    "crits": "critical-hits",
    "diseases": "disease",
    "electric": "electricity",
    "electrical": "electricity",
    "level-drain": "energy-drain",
    "lightning": "electricity",
    "magical": "magic",
    "magical-sleep": "magic-sleep",
    "mind-influencing": "mind-affecting",
    "negative-energy": "negative",
    "paralyzation": "paralysis",
    "paralyze": "paralysis",
    "petrify": "petrification",
    "poisons": "poison",
    "positive-energy": "positive",
    "silvered": "silver",
    "sonics": "sonic",
    "spells": "spell",
    "stun": "stunning",
    "stunned": "stunning",
    "subdual": "nonlethal",
}


def hyphenated(text: str) -> str:
    return "-".join(re.findall(r"[^\s_,;-]+", unquoted(text).lower()))


def unquoted(word: str) -> str:
    """Returns a word without the quotes that mark it as the GM's own."""
    return word[1:-1] if len(word) > 2 and word[0] == word[-1] and word[0] in "'\"" else word


def kind_of(text: str) -> str:
    """Returns a kind's usual spelling: `Cold Iron` is `cold-iron`, `sleep effects` is `sleep`."""
    kind = hyphenated(text)
    if kind in IMMUNITIES or kind in THREATS:
        return kind
    kind = re.sub(r"(?:-(?:effects?|damage|attacks|weapons))+$", "", kind)
    return _SYNONYMS.get(kind, kind)


def read_kind(text: str) -> str:
    if text != unquoted(text) or kind_of(text) in (*TAGS, *THREATS):
        return kind_of(text)
    return spelled(kind_of(text), (*DAMAGE_KINDS, *IMMUNITIES))


def read_kinds(text: str) -> tuple[str, ...]:
    return unique(map(read_kind, split_list(text, r"[,;]| (?:and|or) ")))


def read_damage_kinds(text: str, others: Collection[str] = ()) -> tuple[str, ...]:
    """Reads kinds of damage, each whole or by its start. `others` are the GM's own."""
    words = re.sub(r"\b(cold|ghost) (iron|touch)\b", r"\1-\2", text.lower()).replace(",", " ")
    kept = (word for word in words.split() if word not in ("damage", "energy"))
    return unique(_read_damage_kind(word, (*DAMAGE_KINDS, *others)) for word in kept)


def _read_damage_kind(word: str, known: tuple[str, ...]) -> str:
    kind = "nonlethal" if word == "nl" else kind_of(word)
    if word != unquoted(word):
        return kind
    starting = [kind] if kind in known else [each for each in known if each.startswith(kind)]
    if len(set(starting)) > 1:
        raise Refusal(f"'{word}' could be {either(sorted(set(starting)))}.")
    if not starting:
        meant = _WEAPON_QUALITIES.get(word, word)
        advice = did_you_mean(meant, known) or " Try fire, silver or nonlethal."
        raise Refusal(f"'{word[:30]}' isn't a kind of damage.{advice}")
    return starting[0]


def read_traits(text: str) -> tuple[str, ...]:
    return unique(
        spelled(hyphenated(item), TRAITS if item == unquoted(item) else ())
        for item in split_list(text)
    )


def read_type(text: str) -> str:
    known = TYPES if text == unquoted(text) else ()
    return spelled(hyphenated(text).replace("-", " "), known) or "humanoid"


def describe_words(words: Iterable[str]) -> str:
    """Lists kinds or traits, with quotes around one of the GM's own that looks like a slip."""
    known = (*DAMAGE_KINDS, *IMMUNITIES, *TRAITS)
    return ", ".join(
        f"'{word}'"
        if word not in known and any(one_typo_apart(word, each) for each in known)
        else word
        for word in words
    )


def unique(words: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(word for word in words if word))


def spelled(word: str, known: Collection[str]) -> str:
    """Returns the word, but refuses a near miss of a known one, which would switch a rule off."""
    if word in known:
        return word
    joined = word.replace(" ", "").replace("-", "")
    for candidate in known:
        if joined == candidate.replace(" ", "").replace("-", ""):
            return candidate
        if one_typo_apart(word, candidate):
            raise Refusal(f"'{word}' looks like a slip. Did you mean {candidate}?")
    return word


def one_typo_apart(word: str, other: str) -> bool:
    """Returns whether one letter added, dropped or changed, or two swapped, gives the other."""
    if abs(len(word) - len(other)) > 1:
        return False
    pairs = enumerate(zip(word, other, strict=False))
    same = next((index for index, (a, b) in pairs if a != b), min(len(word), len(other)))
    rest, wanted = word[same:], other[same:]
    swapped = rest[1::-1] + rest[2:]
    return wanted in (rest[1:], swapped) or wanted[1:] in (rest, rest[1:])
