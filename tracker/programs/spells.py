"""`roundkeeper spells`: how many spells resolve in full, and what the others leave to the GM."""

from argparse import ArgumentParser, Namespace
from textwrap import fill

from tracker.content.catalogue import catalogue
from tracker.content.coverage import extent_of


def configure(parser: ArgumentParser) -> None:
    parser.epilog = "Your own spells are counted too, and a broken one is reported."


def run(arguments: Namespace) -> int:
    spells = catalogue("spells")
    entries = [entry for _, entry in sorted(spells.entries.items())]
    in_part = [entry for entry in entries if extent_of(entry) == "part"]
    named = [entry.name for entry in entries if extent_of(entry) == "named"]
    print(f"{len(entries) - len(in_part) - len(named)} of {len(entries)} spells resolve in full.")
    print(f"\n{len(in_part)} resolve in part, and leave this to you:")
    for entry in in_part:
        print(f"  {entry.name}: {entry.facts['left_to_gm']}")
    print(f"\n{len(named)} are only saved against, named on the target, timed or told in the log:")
    print(fill(", ".join(named), 80, initial_indent="  ", subsequent_indent="  "))
    for problem in spells.problems:
        print(f"\nLeft out: {problem}")
    return 1 if spells.problems else 0
