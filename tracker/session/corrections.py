"""Changing the past: undo, redo, amend, strike and renew."""

from functools import cache
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from rules.model.commands import Add, Note, PrepareEncounter, Renew
from rules.model.sheet import Sheet
from rules.model.state import Recruit
from rules.refusal import Refusal
from tracker.grammar.context import Context
from tracker.grammar.parser import Parsed, parse
from tracker.grammar.requests import Correct, Request, UndoRedo
from tracker.session.disclosures import creature_disclosures, log_disclosures
from tracker.session.replies import Saved
from tracker.store.corrections import Replacement, correct, locate
from tracker.store.history import History
from tracker.store.journal import Journal
from tracker.store.merging import merged
from tracker.store.records import Amendment, Entry, Redo, Undo, command_of
from tracker.store.renewal import renewal
from tracker.views.lines import Line, counted
from tracker.views.reports.corrections import correction_lines, renewal_lines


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
        replacement = _replacement(request.text, original, then)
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


def propose_renewal(history: History, context: Context) -> tuple[Renew, list[Line]]:
    @cache
    def for_line(text: str) -> Sheet | None:
        parsed = _read_again(text, context)
        recruit = parsed and _sole_recruit(parsed.action)
        return recruit.sheet if recruit else None

    @cache
    def for_name(name: str) -> Sheet | None:
        try:
            return context.sources.equipped(context.sources.creature(name))
        except Refusal:
            return None

    command = renewal(history, for_line, for_name)
    return command, renewal_lines(history.state, command)


def renewal_offer(history: History, context: Context) -> list[str]:
    command, _ = propose_renewal(history, context)
    if not (count := len(command.present) + len(command.planned)):
        return []
    return [
        f"The library has newer figures or abilities for {counted(count, 'sheet')} in this "
        "campaign. To take them, type renew."
    ]


def _replacement(text: str, original: Entry, context: Context) -> Replacement:
    if text == original.text:  # It may not even be a command of today's.
        return Replacement(text, Note(text))
    parsed = parse(text, context)
    if isinstance(command := parsed.action, Request):
        raise Refusal(f"'{text.split()[0]}' can't stand in the past. Use a command of play.")
    stored, reread = command_of(original), _read_again(original.text, context)
    # A line that names nobody meant whoever was selected then, which only its command can tell.
    selections = (replace(context, selected=who) for who in list(context.state.creatures)[:2])
    if (
        stored
        and parsed == reread
        and all(_read_again(original.text, c) == parsed for c in selections)
    ):
        return Replacement(text, stored, retouches=True)
    if isinstance(command, Add | PrepareEncounter) and reread:
        # The library or the notation may have changed since. Only what is typed anew counts.
        old, was, now = (_sole_recruit(each) for each in (stored, reread.action, command))
        if old and was and now and _is_the_same_creature(was, now):
            command = replace(command, recruits=(merged(old, was=was, now=now),))
            return Replacement(text, command, parsed.dice, parsed.lose, retouches=True)
    return Replacement(text, command, parsed.dice, parsed.lose)


def _read_again(text: str, context: Context) -> Parsed | None:
    """Returns what an earlier line means today, if anything."""
    try:
        return parse(text, context)
    except Refusal:
        return None


def _sole_recruit(action: object) -> Recruit | None:
    recruits = action.recruits if isinstance(action, Add | PrepareEncounter) else ()
    return recruits[0] if len(recruits) == 1 else None


def _is_the_same_creature(was: Recruit, now: Recruit) -> bool:
    only_renamed = replace(was.sheet, name=now.sheet.name) == now.sheet
    return only_renamed or was.sheet.name == now.sheet.name
