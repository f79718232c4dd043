"""What only the screen can do."""

from tracker.grammar.arguments import Arguments
from tracker.grammar.requests import Invite, Show
from tracker.grammar.verb import Verbs

VERBS = Verbs()


@VERBS.add("select [NAME]", "Make a creature the default target, and show its card.", "select Brom")
def _select(args: Arguments) -> Show:
    return Show("select", args.creature() if args.left else None)


@VERBS.add("library [SEARCH]", "Pick a creature by name, type or CR.", "library undead cr 3")
def _library(args: Arguments) -> Show:
    return Show("library", word=args.words())


@VERBS.add(
    "replay [typical | bad]", "Step through this campaign's fights, or one of the last forecast's."
)
def _replay(args: Arguments) -> Show:
    return Show("replay", word=next((each for each in ("typical", "bad") if args.flag(each)), ""))


@VERBS.add("details", "Show or hide every die and sum in the log.")
def _details(_: Arguments) -> Show:
    return Show("details")


@VERBS.add("theme [THEME]", "Switch the theme, or list them.", "theme light")
def _theme(args: Arguments) -> Show:
    return Show("theme", word=args.words())


@VERBS.add(
    "invite [off] [listen=ADDRESS] [port=N] [url=BASE]",
    "Show the link to the players' page, for their phones. off ends the link for good.",
)
def _invite(args: Arguments) -> Show:
    if args.flag("off"):
        return Show("invite off")
    port = args.option_number("port", 0, 65_535)
    return Invite("invite", listen=args.option("listen"), port=port, url=args.option("url"))


@VERBS.add("unseat NAME", "Free a character's seat for another phone.", "unseat Brom")
def _unseat(args: Arguments) -> Show:
    args.require("a name")
    return Show("unseat", args.creature())


@VERBS.add("accept [edit]", "Play the move that a phone has sent, or edit it first.")
def _accept(args: Arguments) -> Show:
    return Show("edit" if args.flag("edit") else "accept")


@VERBS.add("decline", "Turn down the move that a phone has sent.")
def _decline(_: Arguments) -> Show:
    return Show("decline")


@VERBS.add("quit", "Leave. Everything is saved already.", aliases=("exit",))
def _quit(_: Arguments) -> Show:
    return Show("quit")
