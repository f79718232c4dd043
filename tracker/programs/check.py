"""`roundkeeper check`: verify a log, and save what can be read of a damaged one."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from tracker.programs.printing import say
from tracker.store.copies import write_new
from tracker.store.journal import Journal
from tracker.store.reader import Damaged
from tracker.store.salvage import Salvage
from tracker.views.lines import counted


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the campaign; it is never changed")
    parser.add_argument(
        "--salvage",
        type=Path,
        metavar="NEW",
        help="save all that can be read as a new file",
    )


def run(arguments: Namespace) -> int:
    journal = Journal(arguments.file)
    try:
        journal.refresh()
    except Damaged:
        salvage = Salvage(arguments.file.read_bytes()) if arguments.salvage else None
        if salvage is None or salvage.is_empty:
            raise
        entries, report = salvage.history.entries, salvage.report
    else:
        entries, report = journal.history.entries, _findings(journal)
    if arguments.salvage:
        write_new(arguments.salvage, entries)
        report.append(f"Saved {counted(len(entries), 'command')} in {arguments.salvage}.")
    for line in report:
        say(line)
    return 0


def _findings(journal: Journal) -> list[str]:
    entries = journal.history.entries
    events = counted(sum(len(entry.events) for entry in entries), "event")
    verdict = "ends in a torn line. Before that it holds" if journal.torn else "is sound:"
    lines = [f"{journal.path} {verdict} {counted(len(entries), 'command')}, {events}."]
    if entries:  # A copy that stops at the end of a line can be told only by this.
        lines.append(f"Its last command is #{len(entries)} {entries[-1].text}")
    if journal.torn:
        lines.append(
            f"Line {journal.whole_lines + 1} is unfinished. Either a write was interrupted, or "
            "this is a copy that was cut short, whose original has more. Playing on sets it aside."
        )
    if journal.is_outdated:
        unchecked = ", which has no checksums" if journal.version == 1 else ""
        lines.append(f"It is in format {journal.version}{unchecked}. The next command upgrades it.")
    return lines
