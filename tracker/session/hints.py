"""The hint line: the syntax while a command is incomplete, then what Enter would do."""

import re
from collections.abc import Iterable

from rules.decide import decide
from rules.model.commands import Skip
from rules.refusal import Refusal
from tracker.grammar.arguments import Incomplete
from tracker.grammar.completion import completions, differences
from tracker.grammar.context import Context
from tracker.grammar.parser import parse, split_verb
from tracker.grammar.requests import (
    Correct,
    Import,
    RenewCreatures,
    Report,
    Request,
    Show,
    UndoRedo,
    Write,
)
from tracker.store.dice_source import TableDice
from tracker.store.history import History
from tracker.views.lines import Line, date, span
from tracker.views.reports.preview import preview_text

_USAGE_PART = re.compile(r"\[(?:[^\[\]]|\[[^\[\]]*\])*\]|\S+")
_LONG_CHOICE = re.compile(r"(\[\w+\|\w+)(?:\|\w+){3,}\]")
_MORE = "… f1"
_MOST_ENDINGS = 4


def hint(line: str, context: Context, history: History, room: int = 78) -> Line:
    """Returns the hint. Syntax is cut to `room` cells, so that it never hides the keys."""
    try:
        return _preview(line, context, history)
    except Incomplete as incomplete:
        return Line(_syntax(line, context, room) or str(incomplete), "quiet")
    except Refusal as refusal:
        # Half a word is often wrong on its way to being right, so this is no alarm yet.
        return Line(_endings(line, context, history) or str(refusal), "quiet")


def offered(words: Iterable[str], room: int) -> str:
    """Joins as many of the words as fit, and at least one."""
    first, *others = words
    for word in others:
        if len(longer := f"{first} · {word}") > room:
            break
        first = longer
    return first


def _endings(line: str, context: Context, history: History) -> str:
    """Says what a half-typed word may become, if that would put the command right."""
    found = [] if line.endswith(" ") else completions(line, context, _MOST_ENDINGS)
    if not found or f"{line} " in found:
        return ""
    try:
        _preview(found[0], context, history)
    except Incomplete:
        pass
    except Refusal:
        return ""
    return f"Completes to {' · '.join(differences([line, *found])[1:])}"


def _syntax(line: str, context: Context, room: int) -> str:
    try:
        verb = split_verb(line, context)[0]
    except Refusal:
        return ""
    short = [alias for alias in verb.aliases if len(alias) < len(verb.name)]
    return _abridged(f"({short[0]}) {verb.usage}" if short else verb.usage, room)


def _abridged(usage: str, room: int) -> str:
    """Cuts a usage to fit. Its last options go, as the commonest come first."""
    if len(usage) <= room:
        return usage
    parts = _USAGE_PART.findall(_LONG_CHOICE.sub(r"\1|…]", usage))
    while len(" ".join((*parts, _MORE))) > room and len(parts) > 1:
        parts.pop()
    return " ".join((*parts, _MORE))


def _preview(line: str, context: Context, history: History) -> Line:
    parsed, state = parse(line, context), context.state
    action = parsed.action
    if isinstance(action, Request):
        return Line(_request_preview(action, line, context, history))
    if isinstance(action, Skip) and not state.fight:
        if action.times != "1":
            return Line(f"Skips {action.times} times {span(action.seconds)}")
        # A long skip is too much work for every key.
        return Line(f"Skips {span(action.seconds)}, to {date(state, state.clock + action.seconds)}")
    outcome = decide(state, action, TableDice(None, parsed.dice, parsed.lose, asks_choices=True))
    if isinstance(outcome, Refusal):
        raise outcome
    return Line(preview_text(state, action, outcome) or "Changes nothing")


def _request_preview(request: Request, line: str, context: Context, history: History) -> str:
    # The screen's start needs neither.
    from tracker.session.files import write_preview
    from tracker.store.corrections import locate

    match request:
        case UndoRedo(direction):
            change = history.to_undo() if direction == "undo" else history.to_redo()
            return f"{'Takes back' if direction == 'undo' else 'Puts back'}: {change.text}"
        case Correct(number, text):
            number, entry = locate(history, number)
            return f"Shows what {'amending' if text else 'striking'} #{number} {entry.text} changes"
        case Import(path):
            return f"Reads {path}"
        case Write():
            return write_preview(request, context.state)
        case Report() | Show() | RenewCreatures():
            return split_verb(line, context)[0].summary
