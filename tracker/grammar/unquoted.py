"""Values of several words, typed without their quotes or their key."""

import re
from collections.abc import Iterator

from rules.abilities.tree import options_of
from rules.abilities.uses import abilities_of
from rules.model.ability import Ability
from rules.rulebook import RULES
from tracker.grammar import values
from tracker.grammar.context import Context
from tracker.grammar.small_words import names
from tracker.grammar.spell_names import numbered_spell
from tracker.grammar.tokens import key_of, quoted
from tracker.grammar.verb import Verb
from tracker.grammar.verbs.conjuring import creatures_offered

_KEYS_OF_NAMES = ("creature", "as", "of", "weapon", "source", "lose", "feats", "skills", "cond")
_COUNT = re.compile(r"[x×][0-9]+", re.IGNORECASE)
_LONGEST_NAME = 5  # words
_BEFORE_A_CHOICE = ("into", "as", "a", "an")


def with_values_quoted(verb: Verb, words: list[str]) -> Iterator[str]:
    """Reads `gear=full plate, greataxe` as one value, up to the next key or option."""
    left = list(words)
    while left:
        word, more = left.pop(0), list[str]()
        key, value = key_of(word), word.partition("=")[2]
        is_figure = value.isdigit() and key not in ("gear", "attacks")
        if key and (key in _KEYS_OF_NAMES or verb.takes_sheet_keys) and not is_figure:
            while left and not (key_of(left[0]) or _is_an_option(verb, left[0])):
                more.append(left.pop(0))
        text = " ".join((value, *more))
        yield f'{key}="{text}"' if more and '"' not in text else " ".join((word, *more))


def _is_an_option(verb: Verb, word: str) -> bool:
    return word.lower() in (*verb.options, "on") or bool(_COUNT.fullmatch(word))


def with_choice_keyed(verb: Verb, words: list[str], context: Context) -> list[str]:
    """Reads `wild shape brown bear`, `resist energy fire Brom`, `polymorph Jo into a troll`."""
    if "as=" not in verb.syntax or not (found := _ability_in(verb, words, context)):
        return words
    ability, first, start = found
    if "on" in words[first:start]:  # as in lay on hands, where it marks no target
        words, start = [*words[:first], quoted(ability.name), *words[start:]], first + 1
    end = start
    while end < len(words) and not (key_of(words[end]) or _is_an_option(verb, words[end])):
        end += 1
    said, targets = words[start:end], list[str]()
    if not said or not {"as", "creature"}.isdisjoint(map(key_of, words)):
        return words
    options, creatures = options_of(ability), creatures_offered(ability)
    # A creature that is present may have the name of the one to be summoned or become.
    is_a_form = creatures is not None and verb.name == "use"
    if not (is_a_form or values.matches(" ".join(said), (*options, *(creatures or ())))):
        if names(said[0], context):
            targets = [said.pop(0)]
        elif names(said[-1], context) and (creatures is None or context.names.is_exact(said[-1])):
            targets = [said.pop()]
    while len(said) > 1 and said[0].lower() in _BEFORE_A_CHOICE:
        del said[0]
    choice = " ".join(said).replace('"', "")
    key = "as" if values.matches(choice, options) else "creature"
    if not choice or values.is_number(choice) or (key == "creature" and creatures is None):
        return words
    return [*words[:start], *targets, *words[end:], f"{key}={quoted(choice)}"]


def _ability_in(verb: Verb, words: list[str], context: Context) -> tuple[Ability, int, int] | None:
    """Finds the spell or ability that is named in full, and where its name starts and ends."""
    spells, creatures = context.sources.spells, context.state.creatures.values()
    users = creatures if verb.name == "use" and len(words) > 1 else ()
    own = {name: each for user in users for name, each in abilities_of(user, RULES).items()}
    for size in range(_LONGEST_NAME, 0, -1):
        for start in range(min(2, len(words) - size + 1)):
            name = " ".join(words[start : start + size]).lower().replace('"', "")
            if name in own and not own[name].casts:
                return own[name], start, start + size
            if (name := numbered_spell(name, spells.names()) or name) in spells.names():
                return spells.ability(name), start, start + size
    return None
