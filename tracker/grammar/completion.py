"""What the word being typed could become."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from rules.refusal import Refusal
from tracker.grammar.context import Context
from tracker.grammar.names import GROUPS
from tracker.grammar.parser import VERBS, split_verb
from tracker.grammar.tokens import quoted
from tracker.grammar.verb import Verb
from tracker.sheets.keys import KEYS
from tracker.store.dealer import DICE_KEYS
from tracker.text import printable

_MOST_FILES = 2_000


def completions(line: str, context: Context) -> list[str]:
    """Whole lines, the likeliest first."""
    start = line.rfind('"') if line.count('"') % 2 else len(line) - len(_last_word(line))
    head, word = line[:start], line[start:].lstrip('"').casefold()
    try:
        if not head.strip():
            candidates: Iterable[str] = (f"{name} " for name in VERBS)
        elif (verb := split_verb(head, context)[0]).syntax.startswith("FILE"):
            return [head + path for path in _files(line[start:].lstrip('"'))]
        else:
            candidates = _arguments(verb, head, context)
        fitting = (each for each in candidates if each.lstrip('"“').casefold().startswith(word))
        return [head + each for each in dict.fromkeys(fitting)]
    except (Refusal, OSError, RuntimeError):
        return []


def _last_word(line: str) -> str:
    return re.split(r'[\s,="]', line)[-1]


def _arguments(verb: Verb, head: str, context: Context) -> Iterator[str]:
    names = [*(creature.name for creature in context.state.creatures.values()), *GROUPS]
    own = list(verb.words(context))
    takes_names = bool(re.search(r"TARGET|\[NAME\]|^NAME NEW", verb.syntax))
    if head.endswith("="):
        words = own if head.endswith(("from=", "lose=")) else names
    elif not takes_names:
        words = own
    else:
        names_come_first = len(head.split()) == 1 and not verb.syntax.startswith("SPELL")
        words = [*names, *own] if names_come_first or head.endswith(",") else [*own, *names]
    yield from (f"{quoted(word)} " for word in words)
    if not head.endswith(("=", ",")):
        keys = [
            *re.findall(r"([a-z_]+)=", verb.syntax),
            *(KEYS if verb.takes_sheet_keys else DICE_KEYS),
        ]
        yield from (f"{key}=" for key in keys)


def _files(typed: str) -> list[str]:
    folder, slash, start = typed.rpartition("/")
    entries = islice(Path(folder + slash or ".").expanduser().iterdir(), _MOST_FILES)
    found = (
        each for each in entries if each.name.startswith(start) and (start or each.name[0] != ".")
    )
    paths = (f"{folder}{slash}{each.name}{'/' * each.is_dir()}" for each in found)
    return sorted(quoted(path) for path in paths if printable(path) == path)
