"""What the word being typed could become."""

import re
from collections.abc import Iterator
from itertools import islice
from os.path import commonprefix
from typing import get_args

from msgspec.structs import replace

from rules.abilities.tree import options_of
from rules.abilities.uses import abilities_of
from rules.model.ability import Ability, Invoke
from rules.model.commands import Apply, Cast, Use
from rules.model.metamagic import BY_ADJECTIVE, Metamagic
from rules.refusal import Refusal
from rules.rulebook import RULES
from rules.srd.conditions import CONDITIONS
from tracker.grammar import values
from tracker.grammar.arguments import Incomplete
from tracker.grammar.context import Context
from tracker.grammar.dice_keys import DICE_KEYS, TOTAL_KEYS
from tracker.grammar.likely import likely_commands
from tracker.grammar.names import GROUPS
from tracker.grammar.own_words import own_vocabulary, stems
from tracker.grammar.parser import VERBS, is_verb, parse, split_verb
from tracker.grammar.tokens import quoted
from tracker.grammar.verb import Verb
from tracker.grammar.verbs.conjuring import creatures_offered
from tracker.sheets.keys import KEYS

_LONGEST_NAME = 4  # words typed of one name
_MOST_OFFERED = 20  # Each is read as a command, and more would be felt between two keys.
_KEYS_OF_CHOICES = (" as=", " energy=", " creature=")
_KEYS_OF_OWN_WORDS = ("from=", "lose=", "of=", ":")


def completions(line: str, context: Context, most: int = _MOST_OFFERED) -> list[str]:
    """Returns whole lines, the likeliest first. Refused ones are only a last resort."""
    if not line.strip():
        return likely_commands(context)
    try:
        if path_lines := _paths(line, context):
            return path_lines
        found = list(islice(dict.fromkeys(_candidates(line, context)), most))
    except (Refusal, OSError, RuntimeError):
        return []
    return [each for each in found if _may_be_right(each, context)] or found


def differences(lines: list[str]) -> list[str]:
    """Returns each line from the first word in which the lines differ."""
    start = _start_of_last_word(commonprefix(lines))  # noqa: RUF071 (These are no paths.)
    return [line[start:].replace('"', "").strip() for line in lines]


def _start_of_last_word(line: str, separators: str = r'[\s,=:"]') -> int:
    if line.count('"') % 2:
        return line.rfind('"')
    return len(line) - len(re.split(separators, line)[-1])


def _may_be_right(line: str, context: Context) -> bool:
    if (
        line.endswith(("=", "(")) or "creature=" in line
    ):  # A creature is slow to find in the library.
        return True
    try:
        parse(line, context)
    except Refusal as refusal:
        return isinstance(refusal, Incomplete)
    return True


def _paths(line: str, context: Context) -> list[str]:
    start = _start_of_last_word(line, r'[\s,="]')
    head = line[:start]
    if not (head.strip() and is_verb(head.split()[0])):
        return []
    if not split_verb(head, context)[0].syntax.startswith("FILE"):
        return []
    return [head + quoted(path) for path in context.sources.paths(line[start:].lstrip('"'))]


def _candidates(line: str, context: Context) -> Iterator[str]:
    start = _start_of_last_word(line)
    head, typed = line[:start], line[start:].lstrip('"').casefold()

    def starting(words: list[str]) -> Iterator[str]:
        return (f"{head}{quoted(each)} " for each in words if each.casefold().startswith(typed))

    if not head.strip():
        yield from starting([*VERBS, *_own_vocabulary(context)])
        return
    if not is_verb(head.split()[0]):
        yield from _in_a_sentence(line, context)
        return
    if feats := _feats(line, context):
        yield from feats
        return
    verb = split_verb(head, context)[0]
    own, names = _own_words(verb, head, context), _names(verb, head, typed, context)
    by_several_words, by_one_word = (
        ([], []) if '"' in line[start:] else _by_words(line, own, context)
    )
    named = [f"{head}{quoted(name)} " for name in names]
    yield from by_several_words
    if by_several_words or _spell_is_begun(verb, head, context):
        own, by_one_word = [], []
    if _name_is_due(verb, head, context):
        yield from (*named, *starting(own))
    else:
        yield from (*starting(own), *named)
    if not head.endswith(("=", ",", ":")):
        keys = KEYS if verb.takes_sheet_keys else (*DICE_KEYS, *TOTAL_KEYS)
        options = (*verb.options, *(f"{key}=" for key in keys))
        fitting = (each for each in options if each.startswith(typed))
        yield from (head + (each if each.endswith("=") else f"{each} ") for each in fitting)
    yield from by_one_word


def _own_vocabulary(context: Context) -> list[str]:
    who = context.default
    return [] if who is None else own_vocabulary(context, context.state.creatures[who])


def _in_a_sentence(line: str, context: Context) -> Iterator[str]:
    """Completes what follows a name: `g1 prone`, `Grom rage`, `Mira casts sleep`."""
    subject, _, said = line.lstrip().partition(" ")
    if context.names_someone(subject):
        first = context.resolve(subject.partition(",")[0], with_dead=True)[0]
        context = replace(context, selected=first)
    else:
        said = line.lstrip()
    word, space, rest = said.partition(" ")
    lead = line[: len(line) - len(said)]
    if not space:
        known = (*CONDITIONS, *_own_vocabulary(context), *VERBS)
        yield from (f"{lead}{each} " for each in known if each.startswith(word.lower()))
        return
    # What follows another word is most often a target, which attack completes too.
    verb = next((stem for stem in stems(word) if is_verb(stem)), "attack")
    yield from (lead + word + each[len(verb) :] for each in _candidates(f"{verb} {rest}", context))


def _feats(line: str, context: Context) -> list[str]:
    """Completes the last of the feats after `feats=`, and puts the list in quotes."""
    head, key, listed = line.rpartition(" feats=")
    if not key or "=" in listed:
        return []
    *earlier, typed = (each.strip() for each in listed.replace('"', "").split(","))
    if typed and listed.endswith((" ", '"')):
        return []
    book = context.sources.books.book("feat")
    found = values.matches(typed, book) if typed else list(book)
    found += (name for name in book if values.start_words_of(values.words_of(typed), name))
    # A feat such as Weapon Focus is left open for its choice.
    return [
        f'{head}{key}"{", ".join((*earlier, name))} ('
        if book[name][0].choice
        else f"{head}{key}{quoted(', '.join((*earlier, name)))}"
        for name in found
        if name not in earlier
    ]


def _own_words(verb: Verb, head: str, context: Context) -> list[str]:
    """Returns the verb's own vocabulary, as it is for the creature named first."""
    if head.endswith("meta="):
        return list(get_args(Metamagic))
    if head.endswith("fail="):
        return list(CONDITIONS)
    if head.endswith(_KEYS_OF_CHOICES):
        return _choices(head, context)
    if head.endswith("=") and not head.endswith(_KEYS_OF_OWN_WORDS):
        return []
    first = "".join(head.split()[1:2])
    if verb.syntax.startswith("[NAME] ") and context.names.is_exact(first):
        context = replace(context, selected=context.names.one(first))
    return list(dict.fromkeys(verb.words(context)))


def _spell_is_begun(verb: Verb, head: str, context: Context) -> bool:
    """Tells whether the line has a word that is neither the caster nor metamagic."""
    if "SPELL]" not in verb.syntax or head.endswith(("=", ",")):
        return False
    words = [each for each in head.split()[1:] if each.lower() not in BY_ADJECTIVE]
    caster = " ".join(words).strip('"')
    return bool(words) and not context.names_someone(caster)


def _choices(head: str, context: Context) -> list[str]:
    """Completes the choice for the spell or ability that the line has named so far."""
    line, _, key = head.rpartition(" ")
    match parse(line, context).action:
        case Cast(then=Apply(ability)) | Apply(ability) | Use(spell=Ability() as ability):
            pass
        case Use(who, name):
            ability = abilities_of(context.state.creatures[who], RULES)[name.lower()]
        case _:
            return []
    if key == "creature=":
        return creatures_offered(ability) or context.sources.creature_names()
    names_a_spell = key == "as=" and any(isinstance(each, Invoke) for each in ability.outcomes)
    return options_of(ability) or [*(context.sources.spells.names() if names_a_spell else ())]


def _names(verb: Verb, head: str, typed: str, context: Context) -> list[str]:
    """Returns names that start with what is typed, then those with a later word that does."""
    takes_names = head.endswith("=") or re.search(r"TARGET|\[NAME\]|^NAME ", verb.syntax)
    if not takes_names or head.endswith((*_KEYS_OF_OWN_WORDS, *_KEYS_OF_CHOICES, "meta=", "fail=")):
        return []
    names = [*(each.name for each in context.state.creatures.values()), *GROUPS]
    starting = [name for name in names if name.casefold().startswith(typed)]
    return starting + [name for name in names if values.start_words_of([typed], name)]


def _name_is_due(verb: Verb, head: str, context: Context) -> bool:
    """Tells whether a name comes next, as names and other words take turns."""
    words = head.split()
    if len(words) == 1:
        return not verb.syntax.startswith("SPELL")
    return head.endswith(",") or not context.names_someone(words[-1].strip('"'))


def _by_words(line: str, names: list[str], context: Context) -> tuple[list[str], list[str]]:
    """Completes a name of several words from the starts of its words, in any order.

    It returns the lines that several typed words led to, and those that only one led to.
    """
    tail = re.split(r'[,="]', line.partition(" ")[2])[-1]
    typed, long_names = tail.split(), [name for name in names if " " in name]
    if not typed or line[: len(line) - len(tail)].endswith("=") or tail.endswith(" "):
        return [], []
    for size in range(min(len(typed), _LONGEST_NAME), 0, -1):
        if size > 1 and (typed[-size] == "of" or context.names.is_exact(typed[-size])):
            continue
        head = line.rsplit(None, size - 1)[0].removesuffix(typed[-size])
        starts = values.words_of(" ".join(typed[-size:]))
        # The first test is only a cheap way to pass most names over.
        likely = (name for name in long_names if max(starts, key=len)[:3] in name.casefold())
        fitting = [name for name in likely if values.start_words_of(starts, name)]
        fitting.sort(key=lambda name: not name.startswith(starts[0]))
        if lines := [f"{head}{quoted(name)} " for name in fitting]:
            return (lines, []) if size > 1 else ([], lines)
    return [], []
