"""The small words of speech within a command: `with`, `at`, `and`, `for`, `dc 15`.

Each is turned into the form that the verb reads. A word keeps its quotes here, so that a quoted
one is never taken for one of these.
"""

import re
from collections.abc import Iterator

from rules.refusal import Refusal
from tracker.grammar import values
from tracker.grammar.context import Context
from tracker.grammar.tokens import unquoted, words_in
from tracker.grammar.verb import Verb
from tracker.sheets.keys import KEYS

_ATTACKS = ("attack", "full", "cleave", "aoo")
_ARTICLES = r"a|an|the|his|her|its|their"
_POINTS = r"(?<=[0-9] )(?:points?(?: of)?|hp)|for(?= [0-9])"
# The words that add nothing to each verb, where they stand.
_IDLE = {
    "attack": rf"with(?: (?:{_ARTICLES}))?",
    "full": rf"^attacks?|with(?: (?:{_ARTICLES}))?",
    "dmg": rf"{_POINTS}|(?<=. )(?:damage|dmg)$",
    "heal": _POINTS,
    "save": r"vs|against|save|dc(?= [0-9])",
    "check": r"check",
    "cleave": rf"into|with(?: (?:{_ARTICLES}))?",
    "fall": r"(?<=[0-9] )(?:feet|ft\.?)",
    "stand": r"up",
    "wake": r"up",
    "flee": r"away",
    "turn": r"undead(?= .)",
    "next": r"turn",
    "end": r"(?:the )?(?:fight|combat|encounter)",
    "assist": r"(?:against|vs|on|attack|hit)(?= .)",
    "trap": r"(?<=. )(?:an?|the)(?= .)",
    "award": r"xp",
    "xp": r"xp",
    "wait": r"^for",
    "rest": r"^for",
}
_NUMBER_KEY = re.compile(r"(\w+)=(?:N|DC|FEET)\b")


def names(word: str, context: Context) -> bool:
    """Tells whether the word is a name, or a list of names."""
    items = unquoted(word)
    return bool(items) and "=" not in word and all(map(context.names_someone, items))


def is_article(word: str) -> bool:
    return bool(re.fullmatch(_ARTICLES, word.lower()))


def with_lists_joined(words: list[str], context: Context) -> list[str]:
    """Makes one list of `g1 and g2`, and drops `the` where a name is due."""
    if {"and", "the"}.isdisjoint(map(str.lower, words)):
        return words
    kept: list[tuple[str, bool]] = []  # each word, and whether it ends in a name
    for word in words:
        is_a_name = names(word.rpartition("=")[2], context)
        if is_a_name and kept and kept[-1][0].lower() == "the":
            before, follows_a_name = kept[-2] if kept[1:] else ("on", False)
            if follows_a_name or before.lower() in ("at", "on", "and"):
                kept.pop()
        if is_a_name and "=" not in word and kept[1:] and kept[-1][0] == "and" and kept[-2][1]:
            kept[-2:] = [(f"{kept[-2][0].rstrip(',')},{word}", True)]
        else:
            kept.append((word, is_a_name))
    return [word for word, _ in kept]


def in_plain_form(verb: Verb, words: list[str], context: Context) -> list[str]:
    """Returns the words after a verb, with the small ones read."""
    if re.search(r"TARGET|\[NAME\]", verb.syntax) and "-NAME" not in verb.syntax:
        words = with_lists_joined(words, context)
    words = _without_idle(verb, words, context)
    if verb.name in _ATTACKS:
        words = _with_power_attack(words)
    if verb.name == "start" and words[-2:-1] == ["surprise"] and names(words[-1], context):
        raise Refusal(f"Name those who are aware, and not surprised: surprise={words[-1]}.")
    if verb.name in ("use", "cast"):
        words = _aimed(words, context)
    if verb.name in ("use", "give", "wear", "stow", "take"):
        words = _without_article(words, context)
    if verb.name == "give" and len(words) > 2 and words[-2] == "to" and names(words[-1], context):
        words = _without_article([words[-1], *words[:-2]], context)
    if verb.name == "turn" and [word.lower() for word in words[-1:]] == ["undead"]:
        words = words if names(words[-1], context) else [*words[:-1], _undead(context)]
    return list(_with_keys(verb, words))


def _without_idle(verb: Verb, words: list[str], context: Context) -> list[str]:
    idle = _IDLE.get(verb.name) or (_IDLE["attack"] if verb.name in _ATTACKS else None)
    if not idle:
        return words
    # What is quoted or is a creature's whole name is hidden from the pattern.
    plain = ["_" if " " in each or context.names.is_exact(each) else each for each in words]
    text, dropped = " ".join(plain), set[int]()
    for found in re.finditer(rf"(?<!\S)(?:{idle})(?!\S)", text, re.IGNORECASE):
        dropped.update(
            range(text.count(" ", 0, found.start()), text.count(" ", 0, found.end()) + 1)
        )
    return [word for place, word in enumerate(words) if place not in dropped]


def _without_article(words: list[str], context: Context) -> list[str]:
    """Drops the article of `Brom a potion`. Alone at the start, `a` could be Ann."""
    place = 1 if words and names(words[0], context) else 0
    if len(words) > place + 1 and is_article(words[place]):
        return words[:place] + words[place + 1 :]
    return words


def _with_power_attack(words: list[str]) -> list[str]:
    """Reads `power attack 3` and `power attack for 3` as `pa=3`."""
    text = " ".join(words)
    said = re.sub(r"(?<!\S)power attack (?:for )?([0-9]+)(?!\S)", r"pa=\1", text)
    return words if said == text else words_in(said)


def _aimed(words: list[str], context: Context) -> list[str]:
    """Reads `at g1` as `on g1`."""
    return [
        "on" if place and word.lower() == "at" and names(following, context) else word
        for place, (word, following) in enumerate(zip(words, [*words[1:], ""], strict=False))
    ]


def _undead(context: Context) -> str:
    """Lists the undead foes in their order, or all foes if none is known to be undead."""
    state = context.state
    foes = (each for each in state.order or state.creatures.values() if each.side == "foe")
    undead = (each for each in foes if each.sheet.type == "undead" and not each.death)
    return ",".join(f'"{each.name}"' for each in undead) or "foes"


def _with_keys(verb: Verb, words: list[str]) -> Iterator[str]:
    """Reads `pa 3` as `pa=3`, for each of the verb's keys that takes a number."""
    keys = {*_NUMBER_KEY.findall(verb.syntax), *(KEYS if verb.takes_sheet_keys else ())}
    keys.discard("manyshot")  # It is a plain word too, which totals may follow.
    left = list(words)
    if verb.takes_sheet_keys and left:
        yield left.pop(0)  # a name, whatever it looks like
    while left:
        word = left.pop(0)
        is_key = word.lower() in keys and left and values.is_number(left[0])
        yield f"{word}={left.pop(0)}" if is_key else word
