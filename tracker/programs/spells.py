"""`roundkeeper spells`: how many spells resolve in full, and what the others leave to the GM."""

from argparse import ArgumentParser, Namespace
from textwrap import fill

from rules.refusal import Refusal
from tracker.content.catalogue import catalogue, doubts_about_entry
from tracker.content.coverage import extent_of


def configure(parser: ArgumentParser) -> None:
    parser.epilog = "Your own spells are counted too, and each broken one is reported."


def run(arguments: Namespace) -> int:
    spells = catalogue("spells")
    extents, problems, doubts = {}, list(spells.problems), []
    for _, entry in sorted(spells.entries.items()):
        try:
            extents[entry] = extent_of(entry)
            doubts += doubts_about_entry(entry)
        except Refusal as refusal:
            problems.append(str(refusal))
    in_part = [entry for entry, extent in extents.items() if extent == "part"]
    named = [entry.name for entry, extent in extents.items() if extent == "named"]
    print(f"{len(extents) - len(in_part) - len(named)} of {len(extents)} spells resolve in full.")
    print(f"\n{len(in_part)} resolve in part, and leave this to you:")
    for entry in in_part:
        print(f"  {entry.name}: {entry.facts['left_to_gm']}")
    print(f"\n{len(named)} are only saved against, named on the target, timed or told in the log:")
    print(fill(", ".join(named), 80, initial_indent="  ", subsequent_indent="  "))
    for problem in problems:
        print(f"\nLeft out: {problem}")
    for doubt in doubts:
        print(f"\nKept as your own word: {doubt}")
    return 1 if problems else 0
