"""A race, classes and scores as they are typed in words: `dwarf fighter 3 16/12/16/10/10/6`."""

import re
from collections.abc import Mapping

from rules.refusal import Refusal, did_you_mean
from rules.srd.classes import LAST_CLASS_LEVEL, MANIFESTERS
from tracker.grammar import values
from tracker.grammar.arguments import Arguments
from tracker.grammar.context import Context
from tracker.sheets.keys import read_value
from tracker.sheets.vocabulary import CASTING_CLASSES, CLASS_ABBREVIATIONS, one_typo_apart

_SCORES = re.compile(r"[\d-]+(?:/[\d-]+)+")
_LONGEST_RACE = 3  # words


def take_career(args: Arguments, *, named: bool) -> dict[str, str]:
    """Takes those words from after a character's name, and returns the keys that they stand for."""
    scores = args.take(lambda word: bool(_SCORES.fullmatch(word)))
    keys = {"scores": "/".join(scores)} if scores else {}
    if not named:
        return keys
    # Whatever it looks like, the first word is part of the name, and so is anything in quotes.
    first = 1 + max((place for place, each in enumerate(args.left) if each.quoted), default=0)
    words = [token.text for token in args.left[first:]]
    known = [*args.context.sources.books.class_names(), *MANIFESTERS]
    start = next((n for n in range(len(words)) if _classes_in(words[n:], known)[0]), None)
    if start is None:
        start = next((n for n, word in enumerate(words) if values.is_number(word)), len(words))
        _refuse_near_class(args.context, words, start)
    classes, used = _classes_in(words[start:], known)
    race = _race_before(args.context, words[:start], sure=bool(classes))
    after = words[start + used :] if classes else []
    if odd := next((each for each in after if not values.is_number(each)), None):
        raise Refusal(f"'{odd[:40]}' is no class with its level.{did_you_mean(odd, known)}")
    del args.left[first + start - len(race) : first + start + used]
    return keys | {
        key: text for key, text in (("race", " ".join(race)), ("class", classes)) if text
    }


def _classes_in(words: list[str], known: list[str]) -> tuple[str, int]:
    """Returns the classes that these words open with, and how many words they take."""
    text, place, found = " ".join(words).lower(), 0, []
    names = "|".join(map(re.escape, (*known, *CLASS_ABBREVIATIONS)))
    with_levels = re.compile(rf"({names}) ?(\d{{1,3}})(?: ?/ ?| |$)")
    while taken := with_levels.match(text, place):
        found.append(f"{taken[1]}{taken[2]}")
        place = taken.end()
    return "/".join(found), len(text[:place].split())


def _race_before(context: Context, words: list[str], *, sure: bool) -> list[str]:
    """Returns the last words if they are a race. Before a class, any in lower case must be one."""
    for size in range(min(_LONGEST_RACE, len(words)), 0, -1):
        name = " ".join(words[-size:])
        is_race = read_value("race", name[:60]) in context.sources.books.book("race")
        if (is_race and (sure or name.islower())) or (sure and context.sources.has_creature(name)):
            return words[-size:]
    return words[-1:] if sure and words and words[-1].islower() else []


def _refuse_near_class(context: Context, words: list[str], end: int) -> None:
    """Refuses a last word that looks meant as a class, which would else go into the name."""
    if not end or not (word := words[end - 1]).islower():
        return
    if word in (known := context.sources.books.class_names()):
        raise Refusal(f"Give the level after the class: {word} 3.")
    follows_a_race = end > 1 and words[end - 2] in context.sources.books.book("race")
    has_level = end < len(words) and len(words[end]) < 3 and int(words[end]) <= LAST_CLASS_LEVEL
    if follows_a_race or (has_level and any(one_typo_apart(word, each) for each in known)):
        raise _no_such_class(word, known)


def _no_such_class(name: str, known: list[str]) -> Refusal:
    own = f"One of your own goes in quotes, and needs hp: class=\"'{name[:40]}'3\"."
    return Refusal(f"There is no class '{name[:40]}'.{did_you_mean(name, known)} {own}")


def require_known_parts(context: Context, keys: Mapping[str, str]) -> None:
    """Refuses a class or a spell in a spellbook that we don't know, unless it is in quotes."""
    known = context.sources.books.class_names()
    for taken in read_value("class", keys.get("class", "")):
        is_own = f"'{taken.name}'" in keys["class"].lower()
        if not (is_own or taken.name in known or taken.name in CASTING_CLASSES):
            raise _no_such_class(taken.name, known)
    book = read_value("spellbook", keys.get("spellbook", ""))
    spells = set(context.sources.spells.names()) if book else set()
    for name in book:
        if name not in spells and not name.startswith("'"):
            raise Refusal(f"There is no spell '{name[:40]}'.{did_you_mean(name, spells)}")
