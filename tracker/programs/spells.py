"""`roundkeeper spells`: how many spells are complete, and what the others leave to the GM."""

from argparse import ArgumentParser, Namespace
from textwrap import fill

from rules.abilities.tree import leaves_to_gm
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
    full, outside, in_part, named = (
        [entry for entry, extent in extents.items() if extent == each]
        for each in ("full", "outside", "part", "named")
    )
    print(
        f"{len(full) + len(outside)} of {len(extents)} spells are complete: "
        f"{len(full)} run in full, and {len(outside)} have no bearing on a fight."
    )
    print(f"\n{len(in_part)} leave something to you, and say so when it applies:")
    for entry in in_part:
        print(_wrapped(f"{entry.name}: {' '.join(leaves_to_gm(entry.ability))}", "    "))
    for entries, what in (
        (outside, "have no bearing on a fight"),
        (named, "are only saved against, named on the target or timed"),
    ):
        if entries:
            print(f"\n{len(entries)} {what}:")
            print(_wrapped(", ".join(entry.name for entry in entries), "  "))
    for problem in problems:
        print(f"\nLeft out: {problem}")
    for doubt in doubts:
        print(f"\nKept as your own word: {doubt}")
    return 1 if problems else 0


def _wrapped(text: str, indent: str) -> str:
    return fill(text, 80, initial_indent="  ", subsequent_indent=indent, break_on_hyphens=False)
