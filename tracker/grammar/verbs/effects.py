"""Conditions, and the GM's own effects."""

from collections.abc import Iterable

from rules.limits import MAX_NUMBER
from rules.model import commands as c
from rules.model.ability import Ability, BeginEffect
from rules.model.amounts import Damage, Scaled
from rules.model.base import CreatureId
from rules.model.state import State
from rules.near_death import DEBILITATED
from rules.srd.conditions import CONDITIONS
from tracker.grammar import values
from tracker.grammar.arguments import Arguments
from tracker.grammar.terms import (
    MODIFIER,
    OTHER_SPELLINGS,
    as_outcomes,
    read_condition,
    read_harm,
    read_modifiers,
)
from tracker.grammar.verb import Verbs
from tracker.sheets.keys import read_name

VERBS = Verbs()


def _held(state: State, bearers: Iterable[CreatureId]) -> list[str]:
    effects = (effect for who in bearers for effect in state.creatures[who].effects)
    return sorted(
        {
            name.lower()
            for effect in effects
            for name in (effect.name, effect.origin.ability, *effect.conditions)
            if name
        }
    )


@VERBS.add(
    "cond [TARGETS] CONDITION,… [DURATION] [secret]",
    "Give a condition, or a label of your own. A plain number means rounds.",
    "cond Brom shaken 3",
    aliases=("c",),
    words=CONDITIONS,
)
def _cond(args: Arguments) -> c.Impose:
    secret = len(args.left) > 2 and args.flag("secret")
    targets = _bearers(args)
    in_quotes = bool(args.left) and args.left[0].quoted
    text = args.phrase("a condition", until=args.starts_a_duration)
    typed = [text] if in_quotes else text.split(",")
    names = tuple(read_condition(each, exact=in_quotes) for each in typed)
    labels = (each.lower() for each in names if each not in CONDITIONS)
    hazards = (each for each in labels if each in args.context.sources.perils("hazards").entries)
    return c.Impose(targets, names, args.lasting(), secret, tuple(hazards))


@VERBS.add(
    "uncond [TARGETS] CONDITION,…",
    "End a condition, a spell or any other effect.",
    "uncond Brom shaken",
    aliases=("u",),
    words=lambda context: _held(context.state, context.state.creatures),
)
def _uncond(args: Arguments) -> c.Lift:
    targets, text = _bearers(args), args.phrase("a condition")
    held = _held(args.state, targets)

    def pick(word: str) -> str:
        word = OTHER_SPELLINGS.get(word.lower(), word)
        known = held if values.matches(word, held) else sorted({*held, *CONDITIONS, DEBILITATED})
        return values.pick(word, known, "present condition or effect")

    return c.Lift(targets, tuple(map(pick, [text] if text.lower() in held else text.split(","))))


@VERBS.add("wake [TARGETS]", "Wake sleepers.", "wake Brom")
def _wake(args: Arguments) -> c.Lift:
    return c.Lift(args.targets(), ("asleep",))


@VERBS.add(
    "effect TARGETS NAME [DURATION] [STAT+N:TYPE…] [temp=N] [cond=CONDITION,…] [secret]",
    "Begin an effect of your own, with its bonuses and penalties.",
    "effect party chant 5r attack+2:morale ac-1",
)
def _effect(args: Arguments) -> c.Apply:
    targets = args.named_targets()
    secret = len(args.left) > 1 and args.flag("secret")
    modifiers = args.take(lambda word: bool(MODIFIER.match(word)))
    temp_hp = args.option_number("temp", 0, MAX_NUMBER)
    effect = BeginEffect(
        read_name(args.phrase("a name for the effect", until=args.starts_a_duration)),
        args.lasting(),
        read_modifiers(each for listed in modifiers for each in listed.split(",")),
        temp_hp=Scaled(str(temp_hp)) if temp_hp else None,
        conditions=tuple(read_condition(each).lower() for each in args.option_items("cond") or ()),
        secret=secret,
    )
    return c.Apply(Ability("", (effect,)), targets)


@VERBS.add(
    "ongoing [TARGETS] AMOUNT [KIND… | SCORE] [DURATION]",
    "Deal damage, or harm a score, at the start of each of the target's turns.",
    "ongoing g1 2d4 acid 3r",
)
def _ongoing(args: Arguments) -> c.Apply:
    targets, amount = args.targets_before_amount(), args.amount()
    harm = read_harm(args.context, amount, args.words(until=args.starts_a_duration))
    if isinstance(harm, Damage):
        kind = harm.kinds[0] if harm.kinds else "damage"
    else:
        kind = f"{harm.score.title()} loss"
    effect = BeginEffect(read_name(f"ongoing {kind}"), args.lasting(), repeats=as_outcomes([harm]))
    return c.Apply(Ability("", (effect,)), targets)


def _bearers(args: Arguments) -> c.Targets:
    """Reads the targets. A lone word, with at most a duration after it, is the condition."""
    lone = len(args.left) == 1 or values.starts_with_digit(args.peek(1)) or args.peek(1) == "for"
    return args.targets(unless=lambda _: lone and not args.names_someone())
