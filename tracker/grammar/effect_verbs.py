"""Verbs for conditions and the GM's own effects."""

from collections.abc import Iterable

from rules.limits import MAX_NUMBER
from rules.model import commands as c
from rules.model.effect import Effect
from rules.model.sheet import Damage
from rules.refusal import Refusal
from rules.srd.conditions import CONDITIONS
from tracker.grammar import values
from tracker.grammar.arguments import Arguments, Context, Verb, starts_with_digit
from tracker.grammar.harm_verbs import read_kinds
from tracker.grammar.own_effects import MODIFIER, read_modifiers
from tracker.sheets.keys import read_name
from tracker.sheets.vocabulary import one_typo_apart

_OTHER_SPELLINGS = {
    "paralysed": "paralyzed",
    "grappled": "grappling",
    "sleeping": "asleep",
    "ff": "flat-footed",
}


def _condition(text: str, *, exact: bool = False) -> str:
    """An SRD condition by its start, or else the GM's own label."""
    text = _OTHER_SPELLINGS.get(text.lower(), text)
    found = values.matches(text, CONDITIONS)
    if found and (not exact or values.words_of(found[0]) == values.words_of(text)):
        return values.pick(text, CONDITIONS, "condition")
    for name in () if exact else CONDITIONS:
        if one_typo_apart(text.lower(), name):
            raise Refusal(
                f"Did you mean {name}? To keep '{text}' as your own label, put it in quotes."
            )
    return read_name(text)


def _bearers(args: Arguments) -> c.Targets:
    """A lone word, with at most a duration after it, is the condition and not a name."""
    lone = len(args.left) == 1 or (len(args.left) == 2 and starts_with_digit(args.peek(1)))
    return args.targets(unless=lambda _: lone and not args.names_someone())


def _label(args: Arguments) -> tuple[str, bool]:
    if not args.left or starts_with_digit(args.peek()):
        raise args.missing("a condition")
    in_quotes = args.left[0].quoted
    return args.words(until=starts_with_digit), in_quotes


def _cond(args: Arguments) -> c.Command:
    targets, (text, in_quotes) = _bearers(args), _label(args)
    return c.Impose(targets, _condition(text, exact=in_quotes), args.lasting())


def _held(context: Context, targets: Iterable[int]) -> set[str]:
    effects = [effect for who in targets for effect in context.state.creatures[who].effects]
    return {name.lower() for effect in effects for name in (effect.name, *effect.conditions)}


def _uncond(args: Arguments) -> c.Command:
    targets = _bearers(args)
    if not args.left:
        raise args.missing("a condition")
    text = args.words()
    text = _OTHER_SPELLINGS.get(text.lower(), text)
    held = _held(args.context, targets)
    known = held if values.matches(text, held) else {*held, *CONDITIONS, "debilitated"}
    return c.Lift(targets, values.pick(text, sorted(known), "condition or effect on them"))


def _effect(args: Arguments) -> c.Command:
    targets = args.named_targets()
    written = [
        token
        for token in args.left
        if not token.quoted and MODIFIER.fullmatch(token.items[0] if token.items else "")
    ]
    args.left = [token for token in args.left if token not in written]
    name = args.words(until=starts_with_digit)
    if not name:
        raise args.missing("a name for the effect")
    effect = Effect(
        read_name(name),
        modifiers=read_modifiers(item for token in written for item in token.items),
        conditions=tuple(_condition(each).lower() for each in args.option_items("cond") or ()),
        temp_hp=args.option_number("temp", 0, MAX_NUMBER) or 0,
    )
    return c.Affect(targets, effect, args.lasting())


def _ongoing(args: Arguments) -> c.Command:
    targets, amount = args.targets_before_amount(), args.amount()
    kinds = read_kinds(args.words(until=starts_with_digit))
    effect = Effect(
        f"ongoing {kinds[0][:40] if kinds else 'damage'}", recurring=Damage(amount, kinds)
    )
    return c.Affect(targets, effect, args.lasting())


VERBS = (
    Verb(
        "cond",
        "[TARGETS] CONDITION [DURATION]",
        "Impose a condition or your own label. A bare number is rounds.",
        "cond Brom shaken 3",
        _cond,
        ("c",),
        lambda _: CONDITIONS,
    ),
    Verb(
        "uncond",
        "[TARGETS] CONDITION",
        "End a condition, a spell or any other effect.",
        "uncond Brom shaken",
        _uncond,
        ("u",),
        lambda context: sorted(_held(context, context.state.creatures)),
    ),
    Verb(
        "effect",
        "TARGETS NAME [DURATION] [STAT+N:TYPE…] [temp=N] [cond=CONDITION,…]",
        "Begin an effect of your own.",
        "effect party chant 5r attack+2:morale ac-1",
        _effect,
    ),
    Verb(
        "ongoing",
        "[TARGETS] AMOUNT [KIND…] [DURATION]",
        "Deal damage at the start of each of the target's turns.",
        "ongoing g1 2d4 acid 3r",
        _ongoing,
    ),
)
