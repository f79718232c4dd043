"""The table of verbs, and a line read by it."""

import re

from msgspec import Struct

from rules.limits import MAX_NUMBER
from rules.model.commands import Command
from rules.refusal import Refusal, did_you_mean
from tracker.grammar import (
    campaign_verbs,
    effect_verbs,
    harm_verbs,
    magic_verbs,
    roster_verbs,
    turn_verbs,
    values,
)
from tracker.grammar.arguments import Arguments, Context, Incomplete, Verb
from tracker.grammar.requests import Report, Request
from tracker.grammar.tokens import Token, require_short, tokenise
from tracker.sheets.keys import KEYS
from tracker.store.dealer import DICE_KEYS

_SIGNED_AMOUNT = re.compile(r"[+-](?=[0-9]|d[0-9%])", re.IGNORECASE)


def _help(args: Arguments) -> Report:
    from tracker.grammar.help import help_lines  # It lists this module's table.

    topic = args.words()
    return Report("Help", lambda _: help_lines(topic))


GROUPS: dict[str, tuple[Verb, ...]] = {
    "Creatures": roster_verbs.VERBS,
    "Turns and time": turn_verbs.VERBS,
    "Harm and help": harm_verbs.VERBS,
    "Conditions and effects": effect_verbs.VERBS,
    "Spells and levels": magic_verbs.VERBS,
    "The campaign": (
        *campaign_verbs.VERBS,
        Verb(
            "help",
            "[TOPIC]",
            "List the commands, or explain one.",
            "help dmg",
            _help,
            ("?",),
            lambda _: (*VERBS, *HELP_TOPICS),
        ),
    ),
}
VERBS: dict[str, Verb] = {verb.name: verb for verbs in GROUPS.values() for verb in verbs}
HELP_TOPICS: tuple[str, ...] = ("keys", "dice", "conditions", "spells")
_ALIASES = {alias: verb for verb in VERBS.values() for alias in verb.aliases}


class Parsed(Struct, frozen=True):
    action: Command | Request
    dice: dict[str, tuple[int, ...]]
    lose: tuple[str, ...] = ()


def find_verb(word: str) -> Verb:
    """By its name, its short form, or a start of three letters that no other verb shares."""
    word = word.lower()
    if verb := VERBS.get(word) or _ALIASES.get(word):
        return verb
    starting = [name for name in VERBS if name.startswith(word)]
    if len(starting) == 1 and len(word) >= 3:
        return VERBS[starting[0]]
    if starting:
        raise Incomplete(f"'{word}' could be {values.either(starting)}.")
    raise Refusal(f"There is no command '{word[:40]}'.{did_you_mean(word, VERBS) or ' Try help.'}")


def split_verb(line: str, context: Context) -> tuple[Verb, str]:
    """`g1 -5` and `Brom +5` are short for dmg and heal."""
    first, _, rest = line.strip().partition(" ")
    if first.lower() not in VERBS and not (
        first.lower() in _ALIASES and not _could_be_name(first, context)
    ):
        words = line.split()
        for position, word in enumerate(words[:4]):
            if _SIGNED_AMOUNT.match(word) and (position < 2 or not is_verb(first)):
                return VERBS["dmg" if word[0] == "-" else "heal"], " ".join(
                    [*words[:position], word[1:], *words[position + 1 :]]
                )
    try:
        return find_verb(first), rest.strip()
    except Refusal:
        if _could_be_name(first, context):
            raise Incomplete(
                f"{first} -5 deals damage, and {first} +5 heals. Other commands start with a verb."
            ) from None
        raise


def is_verb(word: str) -> bool:
    try:
        return bool(find_verb(word))
    except Refusal:
        return False


def _could_be_name(word: str, context: Context) -> bool:
    return Arguments(
        VERBS["dmg"], context, [Token(tuple(word.split(",")), None, False, 0)]
    ).names_someone()


def parse(line: str, context: Context) -> Parsed:
    require_short(line)
    if not line.strip():
        raise Incomplete("Type a command. Try help.")
    verb, rest = split_verb(line, context)
    args = Arguments(verb, context, [] if verb.raw else tokenise(rest), rest)
    dice = _take_dice(args)
    lose = args.option_items("lose") or ()
    action = verb.read(args)
    args.finish(DICE_KEYS)
    return Parsed(action, dice, lose)


def _take_dice(args: Arguments) -> dict[str, tuple[int, ...]]:
    if "stabilize" in args.options:
        args.options["stabilise"] = args.options.pop("stabilize")
    dice = {}
    for key, (sides, _) in DICE_KEYS.items():
        if key in args.options and not (args.verb.sheet_keys and key in KEYS):
            faces = (
                "100" if face == "00" and sides == 100 else face
                for face in args.option_items(key) or ()
            )
            what = f"{key}= is a face without modifiers, so it" if sides else f"{key}="
            dice[key] = tuple(
                values.read_number(face, what, 1 if sides else -MAX_NUMBER, sides or MAX_NUMBER)
                for face in faces
            )
    return dice
