"""Things to read. None of them changes the campaign."""

from rules.near_death import DEBILITATED
from rules.refusal import Refusal
from rules.srd.conditions import CONDITIONS
from tracker.grammar import values
from tracker.grammar.arguments import Arguments
from tracker.grammar.requests import Report
from tracker.grammar.verb import Verbs
from tracker.grammar.verbs.magic import CAST_SYNTAX, read_cast
from tracker.store.history import History
from tracker.views.lines import Line
from tracker.views.outlook import agenda_lines, cast_odds_text, odds_lines
from tracker.views.party import party_lines
from tracker.views.sheet import sheet_lines
from tracker.views.why import TOPICS, why_lines

VERBS = Verbs()
HELP_TOPICS = ("keys", "dice", "conditions", "spells")
_HISTORY_SHOWN = 40
_LONG_NAMES = {"fortitude": "fort", "reflex": "ref"}


@VERBS.add("sheet [NAME]", "Show a creature's whole sheet.", "sheet Brom")
def _sheet(args: Arguments) -> Report:
    creature = args.state.creatures[args.creature()]
    return Report(creature.name, lambda history: sheet_lines(history.state, creature))


@VERBS.add("status", "Show all that threatens the party and its allies.")
def _status(args: Arguments) -> Report:
    lines = [line for each in args.state.friends for line in party_lines(args.state, each)]
    return Report("Party", lambda _: lines or [Line("Nobody yet.", "quiet")])


@VERBS.add("why [NAME] STAT", "Explain a number or a condition.", "why Brom ac", words=TOPICS)
def _why(args: Arguments) -> Report:
    def is_the_topic(word: str) -> bool:
        return len(args.left) == 1 and (word.lower() in TOPICS or not args.names_someone())

    creature = args.state.creatures[args.creature(unless=is_the_topic)]
    typed = args.phrase("a number or condition").lower()
    found = values.matches(typed, (*TOPICS, *CONDITIONS, DEBILITATED))
    topic = found[0] if len(found) == 1 else _LONG_NAMES.get(typed, typed)
    return Report("Why", lambda history: why_lines(history, creature, topic))


@VERBS.add(
    f"odds [TARGETS] | cast {CAST_SYNTAX}",
    "Exact odds of stabilising, of losses, or of a cast.",
    "odds cast Kai dc=30",
    words=("cast",),
)
def _odds(args: Arguments) -> Report:
    state = args.state
    if not (args.flag("cast") or args.options):
        creatures = [
            state.creatures[who] for who in (args.targets() if args.left else state.creatures)
        ]
        return Report("Odds", lambda _: odds_lines(state, creatures))
    command = read_cast(args)
    caster = state.creatures[command.who]
    if caster.sheet.magic != "dynamic" or not state.settings.spell_drain:
        raise Refusal(f"{caster.name} risks no spell drain: only dynamic casters do, if it is on.")
    return Report("Odds", lambda _: [Line(f"{caster.name}, {cast_odds_text(state, command)}.")])


@VERBS.add("agenda", "List what is due, and when.")
def _agenda(_: Arguments) -> Report:
    return Report("Agenda", lambda history: agenda_lines(history.state))


@VERBS.add("history [WORDS]", "List the latest commands with their numbers.", "history dmg")
def _history(args: Arguments) -> Report:
    wanted = args.words().casefold()

    def lines(history: History) -> list[Line]:
        numbered = (f"#{number} {entry.text}" for number, entry in enumerate(history.entries, 1))
        found = [Line(text) for text in numbered if wanted in text.casefold()]
        return found[::-1][:_HISTORY_SHOWN] or [Line("No such commands.", "quiet")]

    return Report("History, newest first", lines)


@VERBS.add(
    "help [TOPIC]",
    "List the commands, or explain one.",
    "help dmg",
    aliases=("?",),
    words=HELP_TOPICS,
)
def _help(args: Arguments) -> Report:
    from tracker.grammar.help import help_lines  # It lists the table that this verb is in.

    topic = args.words()
    return Report("Help", lambda _: help_lines(topic))
