"""What the word being typed could become."""

import re
from collections.abc import Iterable, Iterator

from rules.questions import DICE_KEYS, TOTAL_KEYS
from rules.refusal import Refusal
from tracker.grammar.context import Context
from tracker.grammar.names import GROUPS
from tracker.grammar.parser import VERBS, split_verb
from tracker.grammar.tokens import quoted
from tracker.grammar.verb import Verb
from tracker.sheets.keys import KEYS


def completions(line: str, context: Context) -> list[str]:
    """Whole lines, the likeliest first."""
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
            *(KEYS if verb.takes_sheet_keys else (*DICE_KEYS, *TOTAL_KEYS)),
        ]
        yield from (f"{key}=" for key in keys)
