"""Experience and levels."""

from rules.limits import MAX_NUMBER
from rules.model import commands as c
from rules.model.sheet import LevelRecord
from rules.refusal import Refusal
from tracker.grammar import values
from tracker.grammar.arguments import Arguments
from tracker.grammar.terms import read_score, require_known_feats
from tracker.grammar.verb import Verbs
from tracker.sheets.details import read_cr
from tracker.sheets.keys import read_name, read_value

VERBS = Verbs()


@VERBS.add("xp [TARGETS] AMOUNT", "Give XP to each target, or to each of the party.", "xp 450")
def _xp(args: Arguments) -> c.GainXp:
    args.require("an amount")
    if len(args.left) == 1 and values.is_number(args.peek()):
        targets = tuple(each.id for each in args.state.party if not each.death)
        if not targets:
            raise Refusal("There is no party to earn it. Name who does.")
    else:
        targets = args.named_targets()
    return c.GainXp(targets, args.number("an amount of XP", -MAX_NUMBER, MAX_NUMBER))


@VERBS.add(
    "award [FOES | cr CR…]",
    "Give the XP for the foes defeated since the last award. Name any others, or give a CR.",
)
def _award(args: Arguments) -> c.Award:
    if args.flag("cr") or "cr" in args.options:
        typed = args.option_items("cr") or (args.word("a CR"), *args.items())
        ratings = (each for text in typed for each in text.replace(",", " ").split())
        return c.Award(ratings=tuple(map(read_cr, ratings)))
    return c.Award(args.targets(with_dead=True) if args.left else ())


@VERBS.add(
    "levelup [NAME] [CLASS] [hp=N] [ability=SCORE] [feats=A,B] [skills=SKILL:N,…]",
    "Give a character a new level, and record what it brings.",
    "levelup Brom fighter hp=8",
    words=lambda context: context.sources.books.class_names(),
)
def _levelup(args: Arguments) -> c.GainLevel:
    who, name = args.creature(), args.words().lower()
    books = args.context.sources.books
    if values.matches(name, books.class_names()):
        name = values.pick(name, books.class_names(), "class")
    ability, feats = args.option("ability"), args.option("feats") or ""
    require_known_feats(args.context, feats)
    record = LevelRecord(
        args.option_number("hp", 1, MAX_NUMBER),
        read_score(ability) if ability else None,
        read_value("skills", args.option("skills") or ""),
        read_value("feats", feats),
    )
    features = (*books.features("class", [name]), *books.features("feat", record.feats))
    return c.GainLevel(who, read_name(name) if name else None, record, features)


@VERBS.add("done [NAME]", "Mark a player's changes after a lost level as made.", "done Brom")
def _done(args: Arguments) -> c.ClearChecklist:
    return c.ClearChecklist(args.creature())
