"""Changing the past: undo, redo, amend and strike."""

from random import Random

from msgspec import Struct
from msgspec.structs import replace

from rules.refusal import Refusal
from tracker.grammar.context import Context
from tracker.grammar.parser import parse
from tracker.grammar.requests import Correct, Request, UndoRedo
from tracker.session.disclosures import creature_disclosures, log_disclosures
from tracker.session.replies import Saved
from tracker.store.corrections import Replacement, correct, locate
from tracker.store.journal import Journal
from tracker.store.records import Amendment, Redo, Undo
from tracker.views.lines import Line
from tracker.views.reports.corrections import correction_lines


class Proposal(Struct, frozen=True):
    """A correction that is worked out, and not yet saved."""

    title: str
    lines: list[Line]
    amendment: Amendment


def undo_or_redo(journal: Journal, request: UndoRedo) -> Saved:
    with journal.writing() as file:
        history, n = journal.history, journal.count + 1
        before = history.until(len(history.entries))
        if request.direction == "undo":
            verb, change = "Undid", history.to_undo()
            journal.append(file, Undo(n))
        else:
            verb, change = "Redid", history.to_redo()
            journal.append(file, Redo(n))
    after, told = journal.history, f"{verb}: {change.text}"
    was, current = before.state.current, after.state.current
    if current and current.id != (was and was.id):
        told += f" (now {current.name}'s turn)"
    if isinstance(change, Amendment):
        same, log = change.keep, log_disclosures(before, after, change.keep)
    else:
        same, log = max(len(before.entries), len(after.entries)), []
    # The screen has room for one line, so what must not be missed goes into the first.
    if disclosed := creature_disclosures(before, after, same):
        first = Line(" ".join([f"{told}.", *(line.text for line in disclosed)]), disclosed[0].tone)
    else:
        first = Line(told)
    return Saved(after.state, messages=[first, *log])


def propose(
    journal: Journal, text: str, request: Correct, context: Context, generator: Random
) -> Proposal:
    before = journal.history
    number, original = locate(before, request.number)
    same, title, replacement = number - 1, f"Strike #{number} {original.text}", None
    if request.text is not None:
        # Names in it mean what they meant back then.
        then = replace(context, state=before.state_at(same), selected=None)
        replacement = _replacement(request.text, then)
        title = f"Amend #{number} {original.text} → {replacement.text}"
    correction = correct(before, number, replacement, generator)
    after = before.until(same)
    for entry in correction.entries:
        after.apply(entry)
    lines = [
        *creature_disclosures(before, after, same),
        *correction_lines(before.state, correction),
        *log_disclosures(before, after, same),
    ]
    return Proposal(title, lines, Amendment(journal.count + 1, text, same, (*correction.entries,)))


def _replacement(text: str, context: Context) -> Replacement:
    parsed = parse(text, context)
    if isinstance(parsed.action, Request):
        raise Refusal(f"'{text.split()[0]}' can't stand in the past. Use a command of play.")
    return Replacement(text, parsed.action, parsed.dice, parsed.lose)
