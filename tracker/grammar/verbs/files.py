"""Writing other files: branches, single fights, recaps, the party and library entries."""

import re

from msgspec.structs import replace

from rules.limits import MAX_NUMBER
from rules.refusal import Refusal
from tracker.grammar.arguments import Arguments
from tracker.grammar.requests import Write
from tracker.grammar.verb import Verbs
from tracker.store.chapters import chapter, standalone
from tracker.store.history import History
from tracker.store.journal import write_new
from tracker.views.lines import counted

VERBS = Verbs()


@VERBS.add(
    "branch FILE [at=NUMBER]",
    "Copy the campaign, up to a command, into a new file.",
    "branch what-if.jsonl at=12",
)
def _branch(args: Arguments) -> Write:
    at, path = args.option_number("at", 0, 100 * MAX_NUMBER), args.path()

    def branch(history: History) -> str:
        if at is not None and at > len(history.entries):
            raise Refusal(f"The campaign has only {counted(len(history.entries), 'command')}.")
        write_new(path, history.entries[:at])
        return f"Branched into {path}. Open it with roundkeeper {path}"

    return Write(f"Copies the campaign into {path}", branch)


@VERBS.add(
    "savefight FILE [fight=N]",
    "Save the latest fight, or another, as a log of its own.",
    "savefight barrow.jsonl",
)
def _save_fight(args: Arguments) -> Write:
    number, path = args.option_number("fight", 1, MAX_NUMBER), args.path()

    def save(history: History) -> str:
        fight = chapter(history, number)
        write_new(path, standalone(history, fight))
        return f"{fight.title} is saved in {path}."

    return Write(f"Saves one fight as {path}", save)


@VERBS.add(
    "export FILE [fight=N] [players]", "Write a recap: .md, .html or .csv.", "export recap.html"
)
def _export(args: Arguments) -> Write:
    players = len(args.left) > 1 and args.flag("players")
    number, path = args.option_number("fight", 1, MAX_NUMBER), args.path()

    def export(history: History) -> str:
        from tracker.export import write_recap

        write_recap(history, path, fight=number, players=players)
        return f"The recap is in {path}."

    return Write(f"Writes a recap to {path}", export)


@VERBS.add("saveparty FILE [replace]", "Write the party's sheets as TOML.", "saveparty party.toml")
def _save_party(args: Arguments) -> Write:
    replacing = len(args.left) > 1 and args.flag("replace")
    path, party = args.path(), args.state.party
    if not party:
        raise Refusal("There is no party yet. Try pc Brom 30.")

    def save(_: History) -> str:
        from tracker.importers.files import write_party

        if path.exists() and path.suffix.lower() != ".toml":
            raise Refusal(f"{path} exists, and is no party file. Choose a name that ends in .toml.")
        if path.exists() and not replacing:
            raise Refusal(f"{path} exists already. To write over it, add replace.")
        write_party((replace(each.sheet, name=each.name) for each in party), path)
        return f"The party is saved in {path}."

    return Write(f"Writes the party's sheets to {path}", save)


@VERBS.add("keep [NAME] [replace]", "Save a creature's sheet to the library.", "keep g1")
def _keep(args: Arguments) -> Write:
    replacing, library = args.flag("replace"), args.context.shelf.library
    creature = args.state.creatures[args.creature()]
    sheet = replace(creature.sheet, name=re.sub(r" [0-9]+$", "", creature.name))

    def keep(_: History) -> str:
        return f"{sheet.name} is in the library: {library.add(sheet, overwrite=replacing)}"

    return Write(f"Saves {sheet.name} to the library", keep)
