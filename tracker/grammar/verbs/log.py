"""Writing in the log, and changing what stands in it."""

from rules.model import commands as c
from tracker.grammar import values
from tracker.grammar.arguments import Arguments
from tracker.grammar.requests import Correct, RenewCreatures, UndoRedo
from tracker.grammar.verb import Verbs

VERBS = Verbs()


@VERBS.add("undo", "Take back the last command, with all it caused.")
def _undo(_: Arguments) -> UndoRedo:
    return UndoRedo("undo")


@VERBS.add("redo", "Put back what was undone.")
def _redo(_: Arguments) -> UndoRedo:
    return UndoRedo("redo")


@VERBS.add(
    "amend NUMBER COMMAND",
    "Replace an earlier command, and what follows from it. -1 is the last.",
    "amend 12 dmg Brom 8",
)
def _amend(args: Arguments) -> Correct:
    number, _, text = args.text.partition(" ")
    if not text.strip():
        raise args.missing("a command's number, and what it should have been")
    return Correct(values.read_command_number(number), text.strip())


@VERBS.add("strike NUMBER", "Take out an earlier command, and what follows from it.", "strike 12")
def _strike(args: Arguments) -> Correct:
    return Correct(values.read_command_number(args.word("a command's number")), None)


@VERBS.add("renew", "Update the creatures that are present or planned from the library.")
def _renew(_: Arguments) -> RenewCreatures:
    return RenewCreatures()


@VERBS.add("note TEXT", "Write in the log, for the GM alone.", "note The door is barred.")
def _note(args: Arguments) -> c.Note:
    return c.Note(_text(args))


@VERBS.add("say TEXT", "Write in the log, for the players too.", "say The torches go out.")
def _say(args: Arguments) -> c.Note:
    return c.Note(_text(args), public=True)


def _text(args: Arguments) -> str:
    if not args.text:
        raise args.missing("some text")
    return args.text
