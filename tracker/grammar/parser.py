"""The table of verbs, and a line read by it."""

from msgspec import Struct
from msgspec.structs import replace

from rules.limits import MAX_NUMBER
from rules.model.announced import Given
from rules.model.commands import BaseCommand, Command
from rules.refusal import Refusal, did_you_mean
from rules.srd.conditions import CONDITIONS
from tracker.grammar import values
from tracker.grammar.arguments import Arguments, Incomplete
from tracker.grammar.command_words import LEAST_LETTERS
from tracker.grammar.context import Context
from tracker.grammar.dice_keys import DICE_KEYS, TOTAL_KEYS
from tracker.grammar.requests import Import, Request
from tracker.grammar.sentences import Sentences
from tracker.grammar.short_forms import refuse_a_lone_range, signed_form
from tracker.grammar.small_words import in_plain_form
from tracker.grammar.tokens import require_short, tokenise, words_in
from tracker.grammar.totals import read_total
from tracker.grammar.unquoted import with_choice_keyed, with_values_quoted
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
    hazards,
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
    "Traps and hazards": hazards.VERBS,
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
_BY_WORD = VERBS | _ALIASES


class Parsed(Struct, frozen=True):
    action: Command | Request
    dice: dict[str, tuple[Given, ...]]
    lose: tuple[str, ...] = ()


def parse(line: str, context: Context) -> Parsed:
    require_short(line)
    verb, rest = split_verb(line, context)
    if verb.takes_text:
        return _read(verb, rest, context)
    if "TARGETS" in verb.syntax or not verb.takes_sheet_keys:
        rest = context.names.with_quotes(rest)
    words = with_choice_keyed(verb, in_plain_form(verb, words_in(rest), context), context)
    try:
        return _read(verb, " ".join(words), context)
    except Refusal:
        # Tried second, so that it changes no command that works as typed.
        if (other := list(with_values_quoted(verb, words))) == words:
            raise
    return _read(verb, " ".join(other), context)


def _read(verb: Verb, rest: str, context: Context) -> Parsed:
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
    if verb := _BY_WORD.get(word):
        return verb
    starting = [name for name in VERBS if name.startswith(word)]
    return VERBS[starting[0]] if len(starting) == 1 and len(word) >= LEAST_LETTERS else None


def find_verb(word: str) -> Verb:
    word = word.lower()
    if verb := _verb_called(word):
        return verb
    if starting := [name for name in VERBS if name.startswith(word)]:
        raise Incomplete(f"'{word}' could be {either(starting)}.")
    advice = did_you_mean(word, VERBS) or " Try help."
    raise Refusal(f"There is no command '{word[:40]}'.{advice}")


def is_verb(word: str) -> bool:
    return _verb_called(word.lower()) is not None


def split_verb(line: str, context: Context) -> tuple[Verb, str]:
    """Returns the line's verb, which a short form or a sentence only implies, and its words."""
    first, _, rest = line.strip().partition(" ")
    if not first:
        raise Incomplete("Type a command. Try help.")
    sentences, words = Sentences(_BY_WORD, context), line.split()
    is_a_name = context.names_someone(first.partition(",")[0])
    may_be_short = first.lower() not in VERBS and (is_a_name or not is_verb(first))
    if may_be_short and (short := signed_form(words, context, starts_with_verb=is_verb(first))):
        return VERBS[short[0]], short[1]
    reading = None
    if not is_verb(first) or (first.lower() not in _BY_WORD and context.names.is_exact(first)):
        refuse_a_lone_range(words, context)
        reading = sentences.read(words_in(context.names.with_quotes(line)))
    if reading := reading or (sentences.said_otherwise(words) if is_verb(first) else None):
        return VERBS[reading.verb], " ".join(reading.words)
    if is_a_name and not is_verb(first):
        if said := "".join(words[1:2]):
            advice = did_you_mean(said, [*VERBS, *CONDITIONS]) or f" Type sheet {first} or help."
            raise Incomplete(f"'{said[:40]}' is nothing that {first} can do or be.{advice}")
        raise Incomplete(
            f"Say what {first} does, as in {first} attacks TARGET. {first} -5 deals damage, "
            f"{first} +5 heals, and {first} prone imposes a condition."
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
