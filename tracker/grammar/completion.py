"""What the word being typed could become."""

import re
from collections.abc import Iterable, Iterator
from typing import get_args

from rules.model.metamagic import Metamagic
from rules.questions import DICE_KEYS, TOTAL_KEYS
from rules.refusal import Refusal
from tracker.grammar import values
from tracker.grammar.context import Context
from tracker.grammar.likely import likely_commands
from tracker.grammar.names import GROUPS
from tracker.grammar.parser import VERBS, split_verb
from tracker.grammar.tokens import quoted
from tracker.grammar.verb import Verb
from tracker.sheets.keys import KEYS

_LONGEST_NAME = 4  # words typed of one name


def completions(line: str, context: Context) -> list[str]:
    """Whole lines, the likeliest first."""
    if not line.strip():
        return likely_commands(context)
    start = line.rfind('"') if line.count('"') % 2 else len(line) - len(_last_word(line))
    head, word = line[:start], line[start:].lstrip('"').casefold()
    try:
        if not head.strip():
            candidates: Iterable[str] = (f"{name} " for name in VERBS)
        elif (verb := split_verb(head, context)[0]).syntax.startswith("FILE"):
            paths = context.sources.paths(line[start:].lstrip('"'))
            return [head + quoted(path) for path in paths]
        else:
            candidates = _arguments(verb, head, context)
        fitting = (each for each in candidates if each.lstrip('"“').casefold().startswith(word))
        found = [head + each for each in fitting]
        if head.strip() and '"' not in line[start:]:
            several, one = _by_words(line, list(verb.words(context)), context)
            found = [*several, *found, *one]
        return list(dict.fromkeys(found))
    except (Refusal, OSError, RuntimeError):
        return []


def _by_words(line: str, names: list[str], context: Context) -> tuple[list[str], list[str]]:
    """Long names whose words the last words typed begin, in any order: by several, and by one."""
    tail = re.split(r'[,="]', line.partition(" ")[2])[-1]
    typed, long_names = tail.split(), [name for name in names if " " in name]
    if not typed or line[: len(line) - len(tail)].endswith("=") or tail.endswith(" "):
        return [], []
    for size in range(min(len(typed), _LONGEST_NAME), 0, -1):
        if size > 1 and context.names.is_exact(typed[-size]):
            continue
        head = line.rsplit(None, size - 1)[0].removesuffix(typed[-size])
        starts = values.words_of(" ".join(typed[-size:]))
        fitting = [name for name in long_names if values.start_words_of(starts, name)]
        fitting.sort(key=lambda name: not name.startswith(starts[0]))
        if lines := [f"{head}{quoted(name)} " for name in fitting]:
            return (lines, []) if size > 1 else ([], lines)
    return [], []


def _last_word(line: str) -> str:
    return re.split(r'[\s,="]', line)[-1]


def _arguments(verb: Verb, head: str, context: Context) -> Iterator[str]:
    names = [*(creature.name for creature in context.state.creatures.values()), *GROUPS]
    own = list(verb.words(context))
    takes_names = bool(re.search(r"TARGET|\[NAME\]|^NAME NEW", verb.syntax))
    if head.endswith("="):
        words = own if head.endswith(("from=", "lose=")) else names
        words = list(get_args(Metamagic)) if head.endswith("meta=") else words
    elif not takes_names:
        words = own
    else:
        names_come_first = len(head.split()) == 1 and not verb.syntax.startswith("SPELL")
        is_after_own = head.lower().rstrip('" ').endswith(tuple(own))
        is_a_name = names_come_first or is_after_own or head.endswith(",")
        words = [*names, *own] if is_a_name else [*own, *names]
    yield from (f"{quoted(word)} " for word in words)
    if not head.endswith(("=", ",")):
        keys = [
            *re.findall(r"([a-z_]+)=", verb.syntax),
            *(KEYS if verb.takes_sheet_keys else (*DICE_KEYS, *TOTAL_KEYS)),
        ]
        yield from (f"{key}=" for key in keys)
