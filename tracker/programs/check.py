"""`roundkeeper check`: verify a log, and rescue the good part of a damaged one."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from tracker.programs.printing import say
from tracker.store.copies import write_new
from tracker.store.journal import Journal
from tracker.store.reader import Damaged
from tracker.views.lines import counted


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the campaign; it is never changed")
    parser.add_argument(
        "--salvage",
        type=Path,
        metavar="NEW",
        help="save all that comes before the damage as a new file",
    )


def run(arguments: Namespace) -> int:
    journal = Journal(arguments.file)
    try:
        journal.refresh()
    except Damaged as damage:
        if not arguments.salvage or not journal.history.entries:
            raise
        write_new(arguments.salvage, journal.history.entries)
        saved = counted(len(journal.history.entries), "command")
        say(f"Saved {saved} from before line {damage.line} in {arguments.salvage}.")
        return 0
    entries = journal.history.entries
    events = counted(sum(len(entry.events) for entry in entries), "event")
    say(f"{arguments.file} is sound: {counted(len(entries), 'command')}, {events}.")
    if journal.is_outdated:
        unchecked = ", which has no checksums" if journal.version == 1 else ""
        print(f"It is in format {journal.version}{unchecked}. The next command upgrades it.")
    if journal.torn:
        print("Its last write was torn before it was saved. Playing on sets those bytes aside.")
    return 0
