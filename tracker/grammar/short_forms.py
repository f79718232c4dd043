"""Lines that have a name and no verb: `g1 -5`, `Brom shaken 3`."""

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
            if position > 1 and not _are_names(" ".join(words[:position]), context):
                return None  # as in `Lid at g1 +5 1d8`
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


def says_a_condition(subject: str, words: list[str]) -> bool:
    """Tells whether a line is like `Brom shaken 3`. The GM's own labels need the verb cond."""
    named = [OTHER_SPELLINGS.get(each, each) for each in words[0].lower().split(",")]
    if not all(len(each) > 2 and values.matches(each, CONDITIONS) for each in named):
        return False
    label = [word for word in words[1:] if not _may_follow_a_condition(word)]
    if label and not values.matches(" ".join((words[0], *label)), CONDITIONS):
        raise Refusal(f"'{label[0][:40]}' isn't a duration. Try {subject} {words[0]} 3r")
    return True


def refuse_a_lone_range(words: list[str], context: Context) -> None:
    if len(words) == 1 and _RANGE_END.search(words[0]):
        names, _, amount = words[0].rpartition("-")
        if _are_names(names, context) and not context.names.is_exact(words[0]):
            raise Refusal(f"{words[0]} reads as a range. For damage, type {names} -{amount}.")


def _may_follow_a_condition(word: str) -> bool:
    is_figure = values.starts_with_digit(word) or "=" in word
    return is_figure or word.lower() in ("for", "secret") or bool(unit_of(word))


def _are_names(text: str, context: Context) -> bool:
    return bool(text) and all(context.names_someone(each.strip(' "')) for each in text.split(","))
