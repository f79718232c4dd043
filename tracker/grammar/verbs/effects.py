"""Conditions, and the GM's own effects."""

from collections.abc import Iterable

from rules.limits import MAX_NUMBER
from rules.model import commands as c
from rules.model.creature import CreatureId
from rules.model.effect import Effect
from rules.model.sheet import Damage
from rules.model.state import State
from rules.near_death import DEBILITATED
from rules.refusal import Refusal
from rules.srd.conditions import CONDITIONS
from tracker.grammar import values
from tracker.grammar.arguments import Arguments
from tracker.grammar.terms import MODIFIER, read_kinds, read_modifiers
from tracker.grammar.verb import Verbs
from tracker.sheets.keys import read_name
from tracker.sheets.vocabulary import one_typo_apart

VERBS = Verbs()
_OTHER_SPELLINGS = {
    "paralysed": "paralyzed",
    "grappled": "grappling",
    "sleeping": "asleep",
    "ff": "flat-footed",
}


def _held(state: State, bearers: Iterable[CreatureId]) -> list[str]:
    effects = (effect for who in bearers for effect in state.creatures[who].effects)
    return sorted(
        {name.lower() for effect in effects for name in (effect.name, *effect.conditions)}
    )


@VERBS.add(
    "cond [TARGETS] CONDITION [DURATION] [secret]",
    "Impose a condition or your own label. A bare number is rounds.",
    "cond Brom shaken 3",
    aliases=("c",),
    words=CONDITIONS,
)
def _cond(args: Arguments) -> c.Impose:
    secret = len(args.left) > 2 and args.flag("secret")
    targets = _bearers(args)
    in_quotes = bool(args.left) and args.left[0].quoted
    text = args.phrase("a condition", until=values.starts_with_digit)
    return c.Impose(targets, _condition(text, exact=in_quotes), args.lasting(), secret)


@VERBS.add(
    "uncond [TARGETS] CONDITION",
    "End a condition, a spell or any other effect.",
    "uncond Brom shaken",
    aliases=("u",),
    words=lambda context: _held(context.state, context.state.creatures),
)
def _uncond(args: Arguments) -> c.Lift:
    targets, text = _bearers(args), args.phrase("a condition")
    text, held = _OTHER_SPELLINGS.get(text.lower(), text), _held(args.state, targets)
    known = held if values.matches(text, held) else sorted({*held, *CONDITIONS, DEBILITATED})
    return c.Lift(targets, values.pick(text, known, "condition or effect on them"))


@VERBS.add(
    "effect TARGETS NAME [DURATION] [STAT+N:TYPE…] [temp=N] [cond=CONDITION,…] [secret]",
    "Begin an effect of your own.",
    "effect party chant 5r attack+2:morale ac-1",
)
def _effect(args: Arguments) -> c.Affect:
    targets = args.named_targets()
    secret = len(args.left) > 1 and args.flag("secret")
    modifiers = args.take(lambda word: bool(MODIFIER.match(word)))
    effect = Effect(
        read_name(args.phrase("a name for the effect", until=values.starts_with_digit)),
        secret=secret,
        modifiers=read_modifiers(each for listed in modifiers for each in listed.split(",")),
        conditions=tuple(_condition(each).lower() for each in args.option_items("cond") or ()),
        temp_hp=args.option_number("temp", 0, MAX_NUMBER) or 0,
    )
    return c.Affect(targets, effect, args.lasting())


@VERBS.add(
    "ongoing [TARGETS] AMOUNT [KIND…] [DURATION]",
    "Deal damage at the start of each of the target's turns.",
    "ongoing g1 2d4 acid 3r",
)
def _ongoing(args: Arguments) -> c.Affect:
    targets, amount = args.targets_before_amount(), args.amount()
    kinds = read_kinds(args.words(until=values.starts_with_digit))
    name = read_name(f"ongoing {kinds[0] if kinds else 'damage'}")
    return c.Affect(targets, Effect(name, recurring=Damage(amount, kinds)), args.lasting())


def _bearers(args: Arguments) -> c.Targets:
    """A lone word, with at most a duration after it, is the condition and not a name."""
    lone = len(args.left) == 1 or (len(args.left) == 2 and values.starts_with_digit(args.peek(1)))
    return args.targets(unless=lambda _: lone and not args.names_someone())


def _condition(text: str, *, exact: bool = False) -> str:
    """An SRD condition by its start, or else the GM's own label."""
    text = _OTHER_SPELLINGS.get(text.lower(), text)
    found = values.matches(text, CONDITIONS)
    if found and (not exact or values.words_of(found[0]) == values.words_of(text)):
        return values.pick(text, CONDITIONS, "condition")
    for name in () if exact else CONDITIONS:
        if one_typo_apart(text.lower(), name):
            raise Refusal(f"Did you mean {name}? To keep '{text}' as a label, put it in quotes.")
    return read_name(text)
