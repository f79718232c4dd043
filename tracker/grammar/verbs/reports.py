"""Things to read. None of them changes the campaign."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from msgspec.structs import replace

from rules.abilities.uses import abilities_of
from rules.limits import MAX_LEVEL
from rules.near_death import DEBILITATED
from rules.refusal import Refusal
from rules.rulebook import RULES
from rules.srd.conditions import CONDITIONS
from rules.srd.skill_list import SKILLS
from tracker.content.gear import item_names
from tracker.grammar import requests as r
from tracker.grammar import values
from tracker.grammar.arguments import Arguments
from tracker.grammar.context import Context
from tracker.grammar.spell_names import whole_name
from tracker.grammar.verb import Verbs
from tracker.grammar.verbs.abilities import own_abilities
from tracker.grammar.verbs.magic import CAST_SYNTAX, read_cast

VERBS = Verbs()
HELP_TOPICS = ("keys", "dice", "conditions", "spells", "traits", "words", "functions")
_LONG_NAMES = {"fortitude": "fort", "reflex": "ref"}


@VERBS.add("sheet [NAME]", "Show a creature's whole sheet.", "sheet Brom")
def _sheet(args: Arguments) -> r.ShowSheet:
    return r.ShowSheet(args.creature())


@VERBS.add("status", "Show all that threatens the party and its allies.")
def _status(_: Arguments) -> r.ShowStatus:
    return r.ShowStatus()


@VERBS.add(
    "why [NAME] STAT",
    "Show where a number or a condition comes from.",
    "why Brom ac",
    words=lambda context: context.sources.why_topics,
)
def _why(args: Arguments) -> r.Explain:
    topics = args.context.sources.why_topics

    def is_the_topic(word: str) -> bool:
        return len(args.left) == 1 and (word.lower() in topics or not args.names_someone())

    who = args.creature(unless=is_the_topic)
    typed = args.phrase("a number or condition").lower()
    found = values.matches(typed, (*topics, *CONDITIONS, DEBILITATED))
    if len(found) > 1:  # `spe` is speed, though it starts spellcraft too.
        found = [each for each in found if each not in SKILLS]
    return r.Explain(who, found[0] if len(found) == 1 else _LONG_NAMES.get(typed, typed))


@VERBS.add(
    f"odds [TARGETS] | cast {CAST_SYNTAX}",
    "Give the odds of stabilising, of losing spells or levels, or of a cast.",
    "odds cast Kai dc=30",
    words=("cast",),
)
def _odds(args: Arguments) -> r.ShowOdds | r.ShowCastOdds:
    if args.flag("cast") or args.options:
        return r.ShowCastOdds(read_cast(args))
    return r.ShowOdds(args.targets() if args.left else tuple(args.state.creatures))


def _topics(context: Context) -> Iterator[str]:
    sources = context.sources
    yield from (*CONDITIONS, *sources.spells.names(), *sources.abilities.names())
    yield from own_abilities(context)
    yield from item_names()
    yield from sources.books.book("feat")
    yield from map(str.lower, sources.rule_titles())


@VERBS.add(
    "info WORDS [cl=N] | NAME [ABILITY]",
    "Look up a spell, a condition, a feat, a rule, a monster, or a creature's ability.",
    "info fireball",
    words=_topics,
)
def _info(args: Arguments) -> r.ShowInfo:
    args.require("something to look up")
    whole = args.peek_words()
    # All of a kind are alike, so the first stands for them: `info ghoul`.
    first = args.names.first_of_kind(args.peek())
    if first and not _is_topic(args.context, whole):
        args.left[0] = replace(args.left[0], items=(first,))
        whole = args.peek_words()
    if args.names_someone() and (args.names.is_exact(whole) or not _is_topic(args.context, whole)):
        unread = list(args.left)
        with suppress(Refusal):
            who, words = args.creature(), args.words()
            own = [*abilities_of(args.state.creatures[who], RULES)]
            own += (each.name for each in args.state.creatures[who].sheet.features)
            known = (*own, *args.context.sources.spells.names())
            is_named = args.names.is_exact(whole.removesuffix(words).strip())
            if is_named or _means_the_creature(args.context, whole, words, known):
                return r.ShowInfo(words, who)
        args.left = unread  # `info fire` is a search, even with a Fire Giant about.
    return r.ShowInfo(args.words(), None, args.option_number("cl", 1, MAX_LEVEL))


def _means_the_creature(context: Context, whole: str, rest: str, known: Iterable[str]) -> bool:
    """Tells whether words that begin with part of a name ask about that creature."""
    if rest:
        return bool(values.matches(rest, known))
    return not values.matches(whole, _topics(context))


def _is_topic(context: Context, words: str) -> bool:
    return whole_name(words, _topics(context)) is not None


@VERBS.add("agenda", "List the saves and endings that are to come, and when.")
def _agenda(_: Arguments) -> r.ListAgenda:
    return r.ListAgenda()


@VERBS.add("plans", "List the planned encounters.")
def _plans(_: Arguments) -> r.ListPlans:
    return r.ListPlans()


@VERBS.add("history [WORDS]", "List the latest commands with their numbers.", "history dmg")
def _history(args: Arguments) -> r.ListHistory:
    return r.ListHistory(args.words())


@VERBS.add(
    "help [TOPIC]",
    "List the commands, or explain one.",
    "help dmg",
    aliases=("?",),
    words=HELP_TOPICS,
)
def _help(args: Arguments) -> r.ShowHelp:
    return r.ShowHelp(args.words())
