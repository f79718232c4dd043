"""What only the screen can do."""

from tracker.grammar.arguments import Arguments
from tracker.grammar.requests import Show
from tracker.grammar.verb import Verbs

VERBS = Verbs()


@VERBS.add("select [NAME]", "Make a creature the default target, and show its card.", "select Brom")
def _select(args: Arguments) -> Show:
    return Show("select", args.creature() if args.left else None)


@VERBS.add("library [SEARCH]", "Pick a creature by name, type or CR.", "library undead cr 3")
def _library(args: Arguments) -> Show:
    return Show("library", word=args.words())


@VERBS.add("replay", "Step through this campaign's fights.")
def _replay(_: Arguments) -> Show:
    return Show("replay")


@VERBS.add("details", "Show or hide every die and sum in the log.")
def _details(_: Arguments) -> Show:
    return Show("details")


@VERBS.add("theme [THEME]", "Switch the theme, or list them.", "theme light")
def _theme(args: Arguments) -> Show:
    return Show("theme", word=args.words())


@VERBS.add("quit", "Leave. Everything is saved already.", aliases=("exit",))
def _quit(_: Arguments) -> Show:
    return Show("quit")
