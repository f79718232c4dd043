"""A creature's ability, spell or weapon, said as if it were a verb: `rage`, `bite Brom`."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from rules.abilities.uses import abilities_of
from rules.model.ability import ITEM
from rules.model.creature import Creature
from rules.rulebook import RULES
from rules.srd.weapons import every_attack
from rules.stats import stats_of
from tracker.grammar import values
from tracker.grammar.command_words import LEAST_LETTERS
from tracker.grammar.context import Context
from tracker.grammar.spell_names import numbered_spell, own_names

_LONGEST_NAME = 5  # words


class OwnWord(NamedTuple):
    verb: Literal["use", "cast", "attack"]
    name: str  # as that verb will take it
    size: int  # how many of the typed words it is
    is_whole: bool
    is_listed: bool = True  # on its sheet


def stems(word: str) -> list[str]:
    """Returns the word, and what it may be without a verb's ending: `breathes`, `breath`."""
    word = word.lower()
    endings = (("s", ""), ("es", ""), ("ies", "y"))
    return [word, *(word.removesuffix(old) + new for old, new in endings if word.endswith(old))]


def own_words(context: Context, creature: Creature, words: list[str]) -> list[OwnWord]:
    """Returns what of its own the words begin with. Longer and whole names come before others."""
    known = _known(context, creature)
    # A caster whose spells aren't listed may cast any that is named in full.
    castable = context.sources.spells.names() if creature.sheet.magic else ()
    for size in range(min(_LONGEST_NAME, len(words)), 0, -1):
        found: dict[str, OwnWord] = {}
        for stem in stems(words[0]):
            typed = " ".join((stem, *words[1:size])).lower().replace('"', "")
            for each in _fitting(typed, size, known):
                found.setdefault(each.verb, each)
            typed = numbered_spell(typed, castable) or typed
            if typed in castable and not found:
                found["cast"] = OwnWord("cast", typed, size, is_whole=True, is_listed=False)
        if found:
            return [each for each in found.values() if each.is_whole] or list(found.values())
    return []


def own_vocabulary(context: Context, creature: Creature) -> list[str]:
    return [name for names in _known(context, creature).values() for name in names]


def _known(
    context: Context, creature: Creature
) -> dict[Literal["use", "cast", "attack"], list[str]]:
    abilities = abilities_of(creature, RULES).items()
    return {
        "use": [
            name
            for name, each in abilities
            if each.trigger in ("use", "exposure") and (not each.casts or ITEM in each.tags)
        ],
        "cast": [name.lower() for name in own_names(context, creature)],
        "attack": [each.name.lower() for each in every_attack(stats_of(creature).sheet)],
    }


def _fitting(
    typed: str, size: int, known: dict[Literal["use", "cast", "attack"], list[str]]
) -> Iterator[OwnWord]:
    starts = values.words_of(typed)
    if len(starts[0]) < LEAST_LETTERS or (size > 1 and len(starts[-1]) < LEAST_LETTERS):
        return
    for verb, names in known.items():
        # A spell goes by its first word, or `fire` and `light` would each find several.
        by_any_word = (name for name in names if values.start_words_of(starts, name))
        if values.matches(typed, names) or (verb != "cast" and any(by_any_word)):
            yield OwnWord(verb, typed, size, typed in names)
