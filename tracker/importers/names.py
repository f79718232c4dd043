"""Creatures' names: as books index them, as GMs type them, and as they are called in play."""

import re
from functools import lru_cache

from tracker.system.text import unaccented

_IRREGULAR = {"succubi": "succubus", "fungi": "fungus", "harpies": "harpy", "mummies": "mummy"}
_IRREGULAR |= {same: same for same in ("erinyes", "cyclops")}


def singular(word: str) -> str:
    """Makes a monster's name singular. The first letter keeps its case."""
    if word.lower() in _IRREGULAR:
        return word[0] + _IRREGULAR[word.lower()][1:]
    word = re.sub(r"(?<=[lr])ves$", "f", word)
    return re.sub(r"(?<=[cs]h)es$|(?<=x)es$|(?<=ss)es$|(?<=\w\w[^sui])s$", "", word)


@lru_cache(maxsize=4096)
def name_words(name: str) -> tuple[str, ...]:
    """Returns the words of a name, whatever their case, accents and number."""
    return tuple(map(singular, re.findall(r"[^\W_]+", unaccented(name.casefold()))))


@lru_cache(maxsize=4096)
def play_words(name: str) -> tuple[str, ...]:
    return name_words(play_name(name))


def play_name(name: str) -> str:
    """Turns `Bear, Black` into Black Bear, and `Goblin, 1st-Level Warrior` into Goblin."""
    kind, _, variety = re.sub(r" \(\D[^()]*\)$", "", name).partition(", ")
    trained = re.fullmatch(r"(\d+)\w\w-level (.+)", variety, re.IGNORECASE)
    if trained:
        ordinary = trained[1] == "1" and trained[2].lower() == "warrior"
        return kind if ordinary or " " in kind else f"{kind} {trained[2]}"
    follows = variety.lower().endswith("form") or variety.islower() or variety.startswith("the ")
    return " ".join((kind, variety) if follows else (variety, kind)).replace(",", "").strip()
