"""Poisons and diseases."""

from contextlib import suppress
from functools import partial

from rules.model import commands as c
from rules.model.ability import Ability
from rules.refusal import Refusal
from tracker.grammar import values
from tracker.grammar.arguments import Arguments
from tracker.grammar.context import Context
from tracker.grammar.verb import Verbs
from tracker.sheets.keys import read_value

VERBS = Verbs()


def _names(kind: str, context: Context) -> list[str]:
    """Returns the names of all poisons or all diseases, leaving out broken entries."""
    known, found = context.sources.abilities, []
    for name in known.names():
        with suppress(Refusal):
            if kind in known.ability(name).tags:
                found.append(name)
    return found


def _take_named(args: Arguments, kind: str) -> Ability:
    known, text = args.context.sources.abilities, args.phrase(f"a {kind}").lower()
    if text in known.names() and kind in known.ability(text).tags:
        return known.ability(text)
    return known.ability(values.pick(text, _names(kind, args.context), kind))


@VERBS.add(
    "poison TARGETS POISON|DC DICE SCORE/DICE SCORE [dc=N] [by=NAME]",
    "Save against poison now, and in a minute. Name it, or type it: 14 1d6 str/1d6 str.",
    'poison Brom "black adder venom"',
    words=partial(_names, "poison"),
)
def _poison(args: Arguments) -> c.Apply:
    args.allow_targets_last()
    targets, by = args.named_targets(), args.option_creature("by")
    dc = args.option_number("dc")
    if values.starts_with_digit(args.peek()):
        dc = dc or args.number("a DC")
        return c.Apply(read_value("poison", f"DC {dc} {args.phrase('the damage')}"), targets, by)
    if by is None or args.left:
        return c.Apply(_take_named(args, "poison"), targets, by, dc=dc)
    poisoner = args.state.creatures[by]
    for ability in poisoner.sheet.abilities:
        if "poison" in ability.tags and dc is None:
            return c.Apply(ability, targets, by)
        if "poison" in ability.tags:
            raise Refusal(f"{poisoner.name}'s poison has its own DC, so leave out dc=.")
    raise Refusal(f"{poisoner.name} has no poison on the sheet. Try {args.example}")


@VERBS.add(
    "disease TARGETS DISEASE [dc=N]",
    "Save against a disease now, and each day once it strikes.",
    'disease Brom "filth fever"',
    words=partial(_names, "disease"),
)
def _disease(args: Arguments) -> c.Apply:
    args.allow_targets_last()
    targets = args.named_targets()
    return c.Apply(_take_named(args, "disease"), targets, dc=args.option_number("dc"))
