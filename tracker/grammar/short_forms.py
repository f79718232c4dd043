"""Lines that start with a name and no verb. Each form returns the verb and its words."""

import re

from rules.refusal import Refusal
from rules.srd.conditions import CONDITIONS
from tracker.grammar import values
from tracker.grammar.context import Context
from tracker.grammar.terms import OTHER_SPELLINGS
from tracker.sheets.amounts import unit_of

_SIGN = re.compile(r"[+-](?=[0-9]|d[0-9%])", re.IGNORECASE)
_RANGE_END = re.compile(r"(?<=[0-9])-[0-9]+(?![0-9d])", re.IGNORECASE)
_LONGEST_TARGET = 3  # words


def signed_form(
    words: list[str], context: Context, *, starts_with_verb: bool
) -> tuple[str, str] | None:
    """Reads `g1 -5` and `Brom+5`, which are short for dmg and heal.

    A label can be a verb's short form too: `d -5` hurts Dee, but `at g1 +5 1d8` is an attack.
    """
    longest = 1 if starts_with_verb else _LONGEST_TARGET
    if words and not any(map(_SIGN.match, words[: longest + 1])):
        words = [*_parted_at_sign(words[0], context), *words[1:]]
    for position, word in enumerate(words[: longest + 1]):
        if _SIGN.match(word):
            rest = " ".join([*words[:position], word[1:], *words[position + 1 :]])
            return "dmg" if word[0] == "-" else "heal", rest
    return None


def _parted_at_sign(word: str, context: Context) -> list[str]:
    """Splits `Brom+5` into the name and the amount. `g1-4` is a range, and stays whole."""
    if context.names.is_exact(word):
        return [word]
    for sign in _SIGN.finditer(word):
        names, amount = word[: sign.start()], word[sign.start() :]
        if not _RANGE_END.match(word, sign.start()) and _are_names(names, context):
            return [names, amount]
    return [word]


def condition_form(words: list[str], context: Context) -> tuple[str, str] | None:
    """Reads `Brom shaken 3`, which is short for cond. The GM's own labels need the verb."""
    if len(words) > 1 and _are_names(words[0], context):
        named = [OTHER_SPELLINGS.get(each, each) for each in words[1].lower().split(",")]
        if all(len(each) > 2 and values.matches(each, CONDITIONS) for each in named):
            label = [word for word in words[2:] if not _may_follow_a_condition(word)]
            if label and not values.matches(" ".join((words[1], *label)), CONDITIONS):
                raise Refusal(f"'{label[0][:40]}' isn't a duration. Try {words[0]} {words[1]} 3r")
            return "cond", " ".join(words)
    if len(words) == 1 and _RANGE_END.search(words[0]):
        names, _, amount = words[0].rpartition("-")
        if _are_names(names, context) and not context.names.is_exact(words[0]):
            raise Refusal(f"{words[0]} reads as a range. For damage, type {names} -{amount}.")
    return None


def _may_follow_a_condition(word: str) -> bool:
    is_figure = values.starts_with_digit(word) or "=" in word
    return is_figure or word.lower() in ("for", "secret") or bool(unit_of(word))


def _are_names(text: str, context: Context) -> bool:
    return bool(text) and all(map(context.names_someone, text.split(",")))
