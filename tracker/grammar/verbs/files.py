"""Writing other files: branches, single fights, recaps, the party and library entries."""

from rules.limits import MAX_NUMBER
from tracker.grammar.arguments import Arguments
from tracker.grammar.requests import Branch, Export, Keep, SaveFight, SaveParty
from tracker.grammar.verb import Verbs

VERBS = Verbs()


@VERBS.add(
    "branch FILE [at=NUMBER]",
    "Copy the campaign, up to a command, into a new file.",
    "branch what-if.jsonl at=12",
)
def _branch(args: Arguments) -> Branch:
    return Branch(args.path(), args.option_number("at", 0, 100 * MAX_NUMBER))


@VERBS.add(
    "savefight FILE [fight=N]",
    "Save the latest fight, or another, as a log of its own.",
    "savefight barrow.jsonl",
)
def _save_fight(args: Arguments) -> SaveFight:
    return SaveFight(args.path(), args.option_number("fight", 1, MAX_NUMBER))


@VERBS.add(
    "export FILE [fight=N] [players]", "Write a recap: .md, .html or .csv.", "export recap.html"
)
def _export(args: Arguments) -> Export:
    players = len(args.left) > 1 and args.flag("players")
    return Export(args.path(), args.option_number("fight", 1, MAX_NUMBER), players)


@VERBS.add("saveparty FILE [replace]", "Write the party's sheets as TOML.", "saveparty party.toml")
def _save_party(args: Arguments) -> SaveParty:
    replacing = len(args.left) > 1 and args.flag("replace")
    return SaveParty(args.path(), replacing)


@VERBS.add("keep [NAME] [replace]", "Save a creature's sheet to the library.", "keep g1")
def _keep(args: Arguments) -> Keep:
    replacing = args.flag("replace")
    return Keep(args.creature(), replacing)
