"""The table of verbs, and a line read by it."""

from msgspec import Struct
from msgspec.structs import replace

from rules.limits import MAX_NUMBER
from rules.model.announced import Given
from rules.model.commands import BaseCommand, Command
from rules.questions import DICE_KEYS, TOTAL_KEYS
from rules.refusal import Refusal, did_you_mean
from tracker.grammar import values
from tracker.grammar.arguments import Arguments, Incomplete
from tracker.grammar.context import Context
from tracker.grammar.requests import Import, Request
from tracker.grammar.short_forms import condition_form, signed_form
from tracker.grammar.tokens import require_short, tokenise
from tracker.grammar.totals import read_total
from tracker.grammar.verb import Verb
from tracker.grammar.verbs import (
    abilities,
    afflictions,
    attacks,
    creatures,
    effects,
    files,
    forecasts,
    harm,
    healing,
    levels,
    log,
    magic,
    manoeuvres,
    reports,
    screen,
    settings,
    things,
    turns,
)
from tracker.sheets.keys import KEYS
from tracker.system.text import either

VERBS_BY_SUBJECT: dict[str, list[Verb]] = {
    "Creatures": creatures.VERBS,
    "Turns and time": turns.VERBS,
    "Harm": attacks.VERBS + harm.VERBS + afflictions.VERBS,
    "Manoeuvres and checks": manoeuvres.VERBS,
    "Healing": healing.VERBS,
    "Conditions and effects": effects.VERBS,
    "Spells and levels": magic.VERBS + abilities.VERBS + levels.VERBS,
    "Things": things.VERBS,
    "Looking things up": reports.VERBS + forecasts.VERBS,
    "The log and the settings": log.VERBS + settings.VERBS,
    "Files": files.VERBS,
    "The screen": screen.VERBS,
}
VERBS = {verb.name: verb for verbs in VERBS_BY_SUBJECT.values() for verb in verbs}
_ALIASES = {alias: verb for verb in VERBS.values() for alias in verb.aliases}
# What a GM may well call a command, and the form that does it.
_SAID_OTHERWISE = {
    "hit": "attack Brom g1 23 14",
    "charge": "attack Brom g1 charge",
    "smite": "attack Brom g1 smite",
    "hurt": "dmg g1 5",
    "kill": "cond g1 dead",
    "cure": "heal Brom 1d8+3",
    "drink": "use Brom potion",
    "sleep": "rest 8h",
    **dict.fromkeys(("stabilise", "stabilize"), "aid Brom, or cond Brom stable"),
    **dict.fromkeys(("delete", "flee"), "remove g1"),
    **dict.fromkeys(("begin", "fight"), "start"),
}


class Parsed(Struct, frozen=True):
    action: Command | Request
    dice: dict[str, tuple[Given, ...]]
    lose: tuple[str, ...] = ()


def parse(line: str, context: Context) -> Parsed:
    require_short(line)
    if not line.strip():
        raise Incomplete("Type a command. Try help.")
    verb, rest = split_verb(line, context)
    tokens = [] if verb.takes_text else tokenise(rest)
    args = Arguments(verb.name, verb.example, context, tokens, rest)
    args.dice, lose = _take_dice(args, verb), args.option_items("lose") or ()
    anyway = "[anyway]" in verb.usage and args.flag("anyway")
    action = verb.read(args)
    if isinstance(action, BaseCommand) and anyway:
        action = replace(action, anyway=True)
    if not isinstance(action, BaseCommand | Import) and (unused := [*args.dice, *lose[:1]]):
        raise Refusal(f"{verb.name} rolls no dice, so leave out {unused[0]}.")
    args.finish((*DICE_KEYS, *TOTAL_KEYS))
    return Parsed(action, args.dice, lose)


def _verb_called(word: str) -> Verb | None:
    """Finds a verb by its name, its alias, or three or more letters that only it starts."""
    if verb := VERBS.get(word) or _ALIASES.get(word):
        return verb
    starting = [name for name in VERBS if name.startswith(word)]
    return VERBS[starting[0]] if len(starting) == 1 and len(word) >= 3 else None


def find_verb(word: str) -> Verb:
    word = word.lower()
    if verb := _verb_called(word):
        return verb
    if starting := [name for name in VERBS if name.startswith(word)]:
        raise Incomplete(f"'{word}' could be {either(starting)}.")
    if word in _SAID_OTHERWISE:
        advice = f" Try {_SAID_OTHERWISE[word]}"
    else:
        advice = did_you_mean(word, VERBS) or " Try help."
    raise Refusal(f"There is no command '{word[:40]}'.{advice}")


def is_verb(word: str) -> bool:
    return _verb_called(word.lower()) is not None


def split_verb(line: str, context: Context) -> tuple[Verb, str]:
    """Returns the line's verb, which a short form only implies, and the rest of the line."""
    first, _, rest = line.strip().partition(" ")
    if first.lower() in VERBS:
        return VERBS[first.lower()], rest.strip()
    is_a_name = context.names_someone(first.partition(",")[0])
    if is_a_name or not is_verb(first):
        words = line.split()
        short = signed_form(words, context, starts_with_verb=is_verb(first))
        if not is_verb(first) and VERBS.keys().isdisjoint(map(str.lower, words[1:2])):
            short = short or condition_form(words, context)
        if short:
            return VERBS[short[0]], short[1]
    if is_a_name and not is_verb(first):
        raise Incomplete(
            f"{first} -5 deals damage, {first} +5 heals, and {first} prone imposes a condition. "
            "Or start with a command."
        )
    return find_verb(first), rest.strip()


def _take_dice(args: Arguments, verb: Verb) -> dict[str, tuple[Given, ...]]:
    if "stabilize" in args.options:
        args.options["stabilise"] = args.options.pop("stabilize")
    if verb.takes_sheet_keys and "attack" in args.options:
        args.options["attacks"] = args.options.pop("attack")  # No die is rolled to add one.
    keys = [key for key in (*DICE_KEYS, *TOTAL_KEYS) if key in args.options]
    return {
        key: tuple(_read_given(key, text) for text in args.option_items(key) or ())
        for key in keys
        if not (verb.takes_sheet_keys and key in KEYS)
    }


def _read_given(key: str, text: str) -> Given:
    if key in TOTAL_KEYS:
        return read_total(key, text)
    sides, _ = DICE_KEYS[key]
    if sides is None:
        return values.read_number(text, f"{key}=", -MAX_NUMBER, MAX_NUMBER)
    face = "100" if (text, sides) == ("00", 100) else text
    return values.read_number(face, f"{key}= is the die without modifiers, so it", 1, sides)
