"""Writing other files: branches, single fights, recaps, the party and library entries."""

import re
from difflib import get_close_matches
from pathlib import Path

from rules.limits import MAX_NUMBER
from rules.refusal import Refusal
from tracker.grammar.arguments import Arguments
from tracker.grammar.requests import Export, Keep, SaveBranch, SaveFight, SaveParty
from tracker.grammar.verb import Verbs

VERBS = Verbs()
_RECAP_SUFFIXES = ("", ".md", ".markdown", ".txt", ".html", ".htm", ".csv")
_SUFFIX = re.compile(r"\.[a-z][a-z0-9]*$", re.IGNORECASE)


@VERBS.add(
    "branch FILE [at=NUMBER]",
    "Copy the campaign, up to a command, into a new file.",
    "branch what-if.jsonl at=12",
)
def _branch(args: Arguments) -> SaveBranch:
    return SaveBranch(_new_file(args), args.option_number("at", 0, 100 * MAX_NUMBER))


@VERBS.add(
    "savefight FILE [fight=N]",
    "Save the latest fight, or another, as a log of its own.",
    "savefight barrow.jsonl",
)
def _save_fight(args: Arguments) -> SaveFight:
    return SaveFight(_new_file(args), args.option_number("fight", 1, MAX_NUMBER))


@VERBS.add(
    "export FILE [fight=N] [players] [replace]",
    "Write the GM's recap, or the players': .md, .html or .csv.",
    "export recap.html players",
)
def _export(args: Arguments) -> Export:
    players, replacing = args.flag("players"), args.flag("replace")
    path = _new_file(args, "players", "replace")
    if path.suffix.lower() not in _RECAP_SUFFIXES:
        raise Refusal(f"A recap's name ends in .md, .html or .csv, not in '{path.suffix[:40]}'.")
    return Export(path, args.option_number("fight", 1, MAX_NUMBER), players, replacing)


@VERBS.add("saveparty FILE [replace]", "Write the party's sheets as TOML.", "saveparty party.toml")
def _save_party(args: Arguments) -> SaveParty:
    replacing = args.flag("replace")
    return SaveParty(_new_file(args, "replace"), replacing)


@VERBS.add("keep [NAME] [replace]", "Save a creature's sheet to the library.", "keep g1")
def _keep(args: Arguments) -> Keep:
    replacing = args.flag("replace")
    return Keep(args.creature(), replacing)


def _new_file(args: Arguments, *flags: str) -> Path:
    """Reads the name of a file to write, and keeps a mistyped flag out of it."""
    words = [token.text for token in args.left]
    for token in args.left:
        if token.quoted or _SUFFIX.search(token.text):
            continue
        if meant := get_close_matches(token.text.lower(), flags, n=1, cutoff=0.75):
            raise Refusal(f"Did you mean {meant[0]}, after the file's name? Try {args.example}")
        if token.text.startswith("--"):
            raise Refusal(f"'{token.text[:40]}' means nothing here. Try {args.example}")
    if len(words) > 1 and (any(map(_SUFFIX.search, words[:-1])) or not _SUFFIX.search(words[-1])):
        raise Refusal(
            f"'{words[-1][:40]}' is one word too many. A name with spaces needs quotes. "
            f"Try {args.example}"
        )
    return args.path()
