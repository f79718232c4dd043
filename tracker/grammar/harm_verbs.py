"""Verbs for blows, healing and rolls."""

from collections.abc import Iterable
from typing import Literal

from rules.limits import MAX_BONUS, MAX_LEVEL
from rules.model import commands as c
from rules.model.base import SAVE_NAMES, SAVES, Save, Score
from rules.model.creature import CreatureId
from rules.model.sheet import AbilityHarm, Damage
from rules.refusal import Refusal
from tracker.grammar import values
from tracker.grammar.arguments import Arguments, Context, Verb, starts_with_digit
from tracker.sheets.keys import read_name, read_value
from tracker.sheets.vocabulary import DAMAGE_KINDS, IMMUNITIES, SCORE_NAMES, read_kind

_SAVE_WORDS: dict[str, Save] = {name.lower(): save for save, name in SAVE_NAMES.items()}


def read_kinds(text: str) -> tuple[str, ...]:
    """A start of a known kind stands for it. Any other word is a kind of weapon."""
    kinds = []
    for word in text.lower().replace(",", " ").replace("cold iron", "cold-iron").split():
        if not word[0].isalpha():
            raise Refusal(f"'{word[:30]}' is no kind of damage. Try fire, silver or nonlethal.")
        word = "nonlethal" if word == "nl" else word
        kinds.append(
            values.pick(word, DAMAGE_KINDS, "kind")
            if values.matches(word, DAMAGE_KINDS)
            else read_kind(word)
        )
    return tuple(dict.fromkeys(filter(None, kinds)))


def damage_parts(args: Arguments) -> tuple[Damage, ...]:
    """`9 slashing + 1d6 fire`. Each part after the first follows a + or a kind."""
    parts = []
    while True:
        amount = args.amount()
        parts.append(
            Damage(
                amount,
                read_kinds(
                    args.words(
                        until=lambda word: word.lower() in ("+", "plus") or values.is_amount(word)
                    )
                ),
            )
        )
        if args.peek().lower() in ("+", "plus"):
            args.word("+")
        elif not (args.left and parts[-1].kinds):
            return tuple(parts)


def _dmg(args: Arguments) -> c.Command:
    targets, parts = args.targets_before_amount(), damage_parts(args)
    halves = [
        c.SaveForHalf(save, dc) for save in SAVES if (dc := args.option_number(save)) is not None
    ]
    if len(halves) > 1:
        raise Refusal("Damage allows one save for half: ref=, fort= or will=.")
    return c.Hurt(targets, parts, next(iter(halves), None), args.option_creature("by"))


def _temp(args: Arguments) -> c.Command:
    targets, amount, seconds = args.targets_before_amount(), args.amount(), args.lasting()
    source = args.option("source")
    return c.GrantTempHp(targets, amount, seconds, read_name(source) if source else None)


def _treat(args: Arguments, treatment: Literal["aid", "care", "tend"]) -> c.Command:
    healer = c.Healer(args.option_creature("by"), args.option_number("bonus", -MAX_BONUS))
    return c.Treat(args.targets(), treatment, healer)


def _drain(args: Arguments) -> c.Command:
    critical, targets = args.flag("crit", "critical"), args.named_targets()
    levels = args.number("the number of levels", 1, MAX_LEVEL) if args.left else None
    by, dc, current = args.option_creature("by"), args.option_number("dc"), args.state.current
    if by is None and dc is None and current and current.sheet.drain and current.id not in targets:
        by = current.id
    return c.Drain(targets, levels, critical, by, dc)


def read_score(word: str) -> Score:
    return SCORE_NAMES[values.pick(word, SCORE_NAMES, "ability score")]


def _ability(args: Arguments) -> c.Command:
    drain = args.flag("drain")
    args.flag("damage")
    targets = args.targets(
        unless=lambda word: (
            values.is_amount(args.peek(1))
            and len(args.left) == 2
            and len(word) > 2
            and bool(values.matches(word, SCORE_NAMES))
        )
    )
    return c.HarmAbility(
        targets, AbilityHarm(read_score(args.word("a score")), args.amount(), drain)
    )


def _poison(args: Arguments) -> c.Command:
    targets, by = args.named_targets(), args.option_creature("by")
    if by is None:
        dc = args.option_number("dc") or args.number("a DC")
        if not args.left:
            raise args.missing("the damage")
        return c.Envenom(targets, read_value("poison", f"DC {dc} {args.words()}"))
    poisoner = args.state.creatures[by]
    if not poisoner.sheet.poison:
        raise Refusal(f"{poisoner.name} has no poison on the sheet. Try {args.verb.example}")
    return c.Envenom(targets, poisoner.sheet.poison)


def _attack(args: Arguments, *, full: bool) -> c.Command:
    full = args.flag("full") or full
    who, target = _attacker_and_target(args)
    routine, weapon = (), None
    if starts_with_digit(args.peek()):
        routine = read_value("attacks", f"attack {args.words()}")
    elif args.left:
        weapon = args.words()
    extra = tuple(
        Damage(values.read_amount(amount), read_kinds(kinds.replace(":", " ")))
        for amount, _, kinds in (item.partition(":") for item in args.option_items("extra") or ())
    )
    bonus, concealment = (
        args.option_number("mod", -MAX_BONUS),
        args.option_number("conceal", 0, 100),
    )
    return c.Strike(who, target, routine, weapon, full, bonus or 0, concealment or 0, extra)


def _attacker_and_target(args: Arguments) -> tuple[CreatureId, CreatureId]:
    if not args.left:
        raise args.missing("a target")
    first, attacker = args.creature(), args.context.default
    if (
        args.left
        and not starts_with_digit(args.peek())
        and (args.names_someone() or attacker in (None, first))
    ):
        return first, args.creature()
    if attacker is None or attacker == first:
        raise args.missing("both an attacker and a target")
    return attacker, first


def _save(args: Arguments) -> c.Command:
    targets = args.targets(
        unless=lambda word: (
            values.is_number(args.peek(1))
            and bool(values.matches(word, _SAVE_WORDS))
            and not values.matches(args.peek(2) or "?", _SAVE_WORDS)
        )
    )
    save = _SAVE_WORDS[values.pick(args.word("fort, ref or will"), _SAVE_WORDS, "save")]
    dc = args.option_number("dc") or args.number("a DC")
    return c.RollSaves(
        targets, save, dc, tuple(map(read_kind, args.words().replace(",", " ").split()))
    )


def _kinds(_: Context) -> Iterable[str]:
    return DAMAGE_KINDS


def _weapons(context: Context) -> Iterable[str]:
    return (
        attack.name.lower()
        for each in context.state.creatures.values()
        for attack in each.sheet.attacks
    )


_HEALER = "[TARGETS] [by=HEALER] [bonus=N]"
_ATTACK = "[NAME] TARGET [WEAPON | +BONUS DICE [KIND…]] [mod=N] [extra=DICE:KIND] [conceal=PERCENT]"

VERBS = (
    Verb(
        "dmg",
        "[TARGETS] AMOUNT [KIND…] [+ AMOUNT KIND…] [ref=DC] [fort=DC] [will=DC] [by=NAME]",
        "Deal damage, with a save for half if a DC is given. Short: g1 -5.",
        "dmg g1-3 6d6 fire ref=15",
        _dmg,
        ("d", "damage"),
        _kinds,
    ),
    Verb(
        "heal",
        "[TARGETS] AMOUNT",
        "Heal by magic. Short: Brom +5.",
        "heal Brom 1d8+3",
        lambda args: c.Heal(args.targets_before_amount(), args.amount()),
        ("h",),
    ),
    Verb(
        "temp",
        "[TARGETS] AMOUNT [DURATION] [source=NAME]",
        "Give temporary hit points.",
        "temp Brom 8 10m source=aid",
        _temp,
    ),
    Verb(
        "attack",
        _ATTACK,
        "Roll one attack, and apply its damage and drain.",
        "attack g1 Brom mod=2",
        lambda args: _attack(args, full=False),
        ("at",),
        _weapons,
    ),
    Verb(
        "full",
        _ATTACK,
        "Roll a full attack.",
        "full g1 Brom",
        lambda args: _attack(args, full=True),
        ("f",),
        _weapons,
    ),
    Verb(
        "save",
        "[TARGETS] fort|ref|will DC [AGAINST…]",
        "Roll a save for each target.",
        "save party will 14 fear",
        _save,
        (),
        lambda _: (*SAVES, *IMMUNITIES),
    ),
    Verb(
        "drain",
        "TARGETS [LEVELS] [crit] [by=NAME] [dc=N] [lose=SPELL,…]",
        "Bestow negative levels.",
        "drain Brom 1 dc=14",
        _drain,
        (),
        lambda _: ("crit",),
    ),
    Verb(
        "ability",
        "[TARGETS] SCORE AMOUNT [drain]",
        "Deal ability damage or drain.",
        "ability Brom con 1d4",
        _ability,
        (),
        lambda _: (*SCORE_NAMES.values(), "drain"),
    ),
    Verb(
        "poison",
        "TARGETS DC DICE SCORE/DICE SCORE [by=NAME]",
        "Save against poison now, and in a minute.",
        "poison Brom 14 1d6 str/1d6 str",
        _poison,
    ),
    Verb(
        "aid",
        _HEALER,
        "First aid: a DC 15 Heal check stabilises.",
        "aid Brom by=Mira",
        lambda args: _treat(args, "aid"),
    ),
    Verb(
        "care",
        _HEALER,
        "Near-death care: one Heal check to shorten the day of rest.",
        "care Brom bonus=7",
        lambda args: _treat(args, "care"),
    ),
    Verb(
        "tend",
        _HEALER,
        "Long-term care: a DC 15 Heal check doubles the next rest's healing.",
        "tend party bonus=7",
        lambda args: _treat(args, "tend"),
    ),
    Verb(
        "exert",
        "[NAME]",
        "A strenuous act, which costs the disabled 1 hp.",
        "exert Brom",
        lambda args: c.Exert(args.creature()),
    ),
    Verb(
        "roll",
        "DICE",
        "Roll dice into the log.",
        "roll 2d6+3",
        lambda args: c.Roll(values.read_amount(args.word("dice") + args.words().replace(" ", ""))),
        ("r",),
    ),
)
