"""Damage, saves, drain and rolls."""

import re
from functools import partial

from rules.limits import MAX_LEVEL
from rules.model import commands as c
from rules.model.ability import BeginEffect, HarmScore, Outcome, Slay
from rules.model.amounts import Damage, Scaled
from rules.model.base import SAVE_NAMES, SAVES, SCORES, Save
from rules.refusal import Refusal
from tracker.grammar import values
from tracker.grammar.arguments import Arguments
from tracker.grammar.terms import as_outcomes, names_of, read_condition, read_harm, read_score
from tracker.grammar.verb import Verbs
from tracker.sheets.amounts import read_span
from tracker.sheets.unknown_words import THREAT, require_known_words
from tracker.sheets.vocabulary import DAMAGE_KINDS, IMMUNITIES, SCORE_WORDS, read_kind

VERBS = Verbs()
_SAVE_WORDS: dict[str, Save] = {name.lower(): save for save, name in SAVE_NAMES.items()}
_PLUS = ("+", "plus")


@VERBS.add(
    "dmg [TARGETS] AMOUNT [KIND… | SCORE] [+ AMOUNT KIND…] [half] "
    "[ref=DC] [fort=DC] [will=DC] [by=NAME]",
    "Deal damage, with a save for half if a DC is given. Short: g1 -5.",
    "dmg g1-3 6d6 fire ref=15",
    aliases=("d", "damage"),
    words=DAMAGE_KINDS,
)
def _dmg(args: Arguments) -> c.Hurt:
    halved = args.flag("half")
    targets, parts = args.targets_before_amount(), [_damage_part(args)]
    # `9 slashing + 1d6 fire`: each later part follows a plus, or has a kind and follows one.
    while args.left:
        if args.peek().lower() in _PLUS:
            args.word("+")
        elif len(args.left) == 1 or (isinstance(parts[-1], Damage) and not parts[-1].kinds):
            args.require_no_more()
        parts.append(_damage_part(args))
    saves = [(save, dc) for save in SAVES if (dc := args.option_number(save)) is not None]
    if len(saves) + halved > 1:
        raise Refusal("Damage is halved one way: by ref=, fort= or will=, or by the word half.")
    by = args.option_creature("by")
    return c.Hurt(targets, as_outcomes(parts), next(iter(saves), None), by, halved)


def _damage_part(args: Arguments) -> Damage | HarmScore:
    amount = args.amount()
    kinds = args.words(until=lambda word: word.lower() in _PLUS or values.is_amount(word))
    return read_harm(args.context, amount, kinds)


@VERBS.add(
    "save [TARGETS] fort|ref|will DC [AGAINST…] [fail=CONDITION:DURATION|AMOUNT:KIND,…]",
    "Roll a save for each target. Those who fail get the conditions or the damage of fail=.",
    "save party will 14 fear",
    words=(*SAVES, *IMMUNITIES),
)
def _save(args: Arguments) -> c.RollSaves:
    def names_a_save(ahead: int) -> bool:
        return bool(values.matches(args.peek(ahead), _SAVE_WORDS))

    targets = args.targets(
        unless=lambda _: names_a_save(0) and not (names_a_save(1) or names_a_save(2))
    )
    # `will=15`, as dmg takes it, means the same as `will 15`.
    save = next((each for each in SAVES if each in args.options), None)
    dc = args.option_number(save or "dc")
    save = save or _SAVE_WORDS[values.pick(args.word("fort, ref or will"), _SAVE_WORDS, "save")]
    dc = args.number("a DC") if dc is None else dc
    own = " ".join(f"'{token.text}'" for token in args.left if token.quoted)
    words = args.words().replace(",", " ").split()
    for word in words:
        if not word.replace("-", "").isalpha():
            raise Refusal(f"'{word[:30]}' is nothing to save against. A die is save=17.")
        if args.names.is_exact(word):
            raise Refusal(f"'{word}' is a creature. Targets come first, with commas.")
    on_fail = tuple(_read_failure(args, each) for each in args.option_items("fail") or ())
    threats = tuple(map(read_kind, words))
    require_known_words(threats, own, partial(names_of, args.context), THREAT)
    return c.RollSaves(targets, save, dc, threats, on_fail)


def _read_failure(args: Arguments, text: str) -> Outcome:
    """Reads a condition and its duration, or damage and its kinds: `prone:1`, `2d6:fire`."""
    if values.starts_with_digit(text) or values.is_amount(re.split("[: ]", text)[0]):
        amount, _, kinds = text.replace(":", " ").partition(" ")
        return as_outcomes([read_harm(args.context, values.read_amount(amount), kinds)])[0]
    name, _, span = text.partition(":")
    condition = read_condition(name)
    if condition == "dead" and not span:
        return Slay()
    lasts = read_span(f"{span}r" if values.is_amount(span) else span) if span else None
    return BeginEffect(condition, lasts, conditions=(condition.lower(),))


@VERBS.add(
    "drain TARGETS [LEVELS] [crit] [by=NAME] [dc=N] [lose=SPELL,…]",
    "Bestow negative levels.",
    "drain Brom 1 dc=14",
    words=("crit",),
)
def _drain(args: Arguments) -> c.Drain:
    critical, targets = args.flag("crit", "critical"), args.named_targets()
    levels = args.number("the number of levels", 1, MAX_LEVEL) if args.left else None
    by, dc, current = args.option_creature("by"), args.option_number("dc"), args.state.current
    if by is None and dc is None and current and current.sheet.drain and current.id not in targets:
        by = current.id
    return c.Drain(targets, levels, critical, by, dc)


@VERBS.add(
    "ability [TARGETS] SCORE AMOUNT [drain]",
    "Deal ability damage or drain.",
    "ability Brom con 1d4",
    words=(*SCORES, "drain"),
)
def _ability(args: Arguments) -> c.Hurt:
    drain = args.flag("drain")
    args.flag("damage")
    targets = args.targets(unless=lambda word: len(args.left) == 2 and word.lower() in SCORE_WORDS)
    score = read_score(args.word("a score"))
    return c.Hurt(targets, (HarmScore(score, Scaled(args.amount()), drain),))


@VERBS.add(
    "exert [NAME] [anyway]",
    "Note a strenuous act, which costs a disabled creature 1 hp.",
    "exert Brom",
)
def _exert(args: Arguments) -> c.Exert:
    return c.Exert(args.creature())


@VERBS.add("roll DICE", "Roll dice into the log.", "roll 2d6+3", aliases=("r",))
def _roll(args: Arguments) -> c.Roll:
    return c.Roll(args.amount())
