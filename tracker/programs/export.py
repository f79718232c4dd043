"""`roundkeeper export`: a recap of a campaign or of one fight."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from rules.refusal import Refusal
from tracker.export import WRITERS, recap_of, write_recap
from tracker.export.saving import FileInTheWay
from tracker.programs.printing import TORN_WRITE, say, warn
from tracker.store.journal import Journal


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the campaign; it is never changed")
    parser.add_argument(
        "--format", choices=WRITERS, help="by default from OUT's suffix, or else md"
    )
    parser.add_argument(
        "-o", "--output", type=Path, metavar="OUT", help="write here, not to standard output"
    )
    parser.add_argument("--fight", type=int, metavar="N", help="only this fight, counting from 1")
    parser.add_argument("--players", action="store_true", help="only what players may see")
    parser.add_argument("--replace", action="store_true", help="write over OUT if it exists")


def run(arguments: Namespace) -> int:
    journal, out = Journal.open(arguments.file), arguments.output
    if journal.torn:
        warn(TORN_WRITE)
    if out is None:
        if arguments.replace:
            raise Refusal("--replace needs a file to replace. Name it with -o.")
        recap = recap_of(journal.history, fight=arguments.fight, players=arguments.players)
        chunks = WRITERS[arguments.format or "md"](recap)
        sys.stdout.buffer.writelines(chunk.encode() for chunk in chunks)
    elif out.exists() and out.samefile(arguments.file):
        raise Refusal(f"{out} is the campaign itself. Choose another name for the recap.")
    else:
        try:
            told = write_recap(
                journal.history,
                out,
                fight=arguments.fight,
                players=arguments.players,
                file_format=arguments.format,
                replace=arguments.replace,
            )
        except FileInTheWay:
            raise Refusal(f"{out} exists already. To write over it, add --replace.") from None
        say(told)
    return 0
