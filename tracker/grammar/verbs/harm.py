"""Damage, attacks, drain, poison and rolls."""

from collections.abc import Iterable

from rules.limits import MAX_BONUS, MAX_LEVEL
from rules.model import commands as c
from rules.model.base import SAVE_NAMES, SAVES, SCORES, Save
from rules.model.creature import CreatureId
from rules.model.sheet import AbilityHarm, Attack, Damage
from rules.refusal import Refusal
from rules.srd.attacks import SNEAK, plain_attack, sneak_attack
from rules.srd.totals import every_attack
from tracker.grammar import values
from tracker.grammar.arguments import Arguments
from tracker.grammar.context import Context
from tracker.grammar.terms import read_kinds, read_score
from tracker.grammar.verb import Verbs
from tracker.sheets.keys import read_value
from tracker.sheets.vocabulary import DAMAGE_KINDS, IMMUNITIES, SCORE_WORDS, read_kind

VERBS = Verbs()
_SAVE_WORDS: dict[str, Save] = {name.lower(): save for save, name in SAVE_NAMES.items()}
_ATTACK = (
    "[NAME] TARGET [WEAPON | +BONUS DICE [KIND…]] [sneak] [mod=N] [extra=DICE:KIND] [conceal=N]"
)
_PLUS = ("+", "plus")


def _weapons(context: Context) -> Iterable[str]:
    sheets = (each.sheet for each in context.state.creatures.values())
    return (attack.name.lower() for sheet in sheets for attack in sheet.attacks)


@VERBS.add(
    "dmg [TARGETS] AMOUNT [KIND…] [+ AMOUNT KIND…] [ref=DC] [fort=DC] [will=DC] [by=NAME]",
    "Deal damage, with a save for half if a DC is given. Short: g1 -5.",
    "dmg g1-3 6d6 fire ref=15",
    aliases=("d", "damage"),
    words=DAMAGE_KINDS,
)
def _dmg(args: Arguments) -> c.Hurt:
    targets, parts = args.targets_before_amount(), [_damage_part(args)]
    # `9 slashing + 1d6 fire`: each later part follows a plus or a kind.
    while args.peek().lower() in _PLUS or (args.left and parts[-1].kinds):
        if args.peek().lower() in _PLUS:
            args.word("+")
        parts.append(_damage_part(args))
    dcs = {save: args.option_number(save) for save in SAVES}
    halves = [c.SaveForHalf(save, dc) for save, dc in dcs.items() if dc is not None]
    if len(halves) > 1:
        raise Refusal("Damage allows one save for half: ref=, fort= or will=.")
    return c.Hurt(targets, tuple(parts), next(iter(halves), None), args.option_creature("by"))


def _damage_part(args: Arguments) -> Damage:
    amount = args.amount()
    kinds = args.words(until=lambda word: word.lower() in _PLUS or values.is_amount(word))
    return Damage(amount, read_kinds(kinds))


@VERBS.add(
    f"attack {_ATTACK}",
    "Roll one attack, and apply its damage and drain.",
    "attack g1 Brom mod=2",
    aliases=("at",),
    words=_weapons,
)
def _attack(args: Arguments) -> c.MakeAttack:
    return _strike(args, full=args.flag("full"))


@VERBS.add(f"full {_ATTACK}", "Roll a full attack.", "full g1 Brom", aliases=("f",), words=_weapons)
def _full(args: Arguments) -> c.MakeAttack:
    return _strike(args, full=True)


def _strike(args: Arguments, *, full: bool) -> c.MakeAttack:
    sneaking = args.flag(SNEAK)
    who, target = _attacker_and_target(args)
    routine: tuple[Attack, ...] = ()
    weapon = None
    if values.starts_with_digit(args.peek()):
        routine = read_value("attacks", f"attack {args.words()}")
    elif args.left:
        weapon = args.words()
    elif not every_attack(sheet := args.state.creatures[who].sheet):
        routine = (plain_attack(sheet, next(iter(args.dice.pop("damage", ())), None)),)
    extra = tuple(
        Damage(values.read_amount(amount), read_kinds(kinds.replace(":", " ")))
        for amount, _, kinds in (item.partition(":") for item in args.option_items("extra") or ())
    )
    if sneaking:
        extra += (sneak_attack(args.state.creatures[who]),)
    bonus = args.option_number("mod", -MAX_BONUS) or 0
    concealment = args.option_number("conceal", 0, 100) or 0
    return c.MakeAttack(who, target, routine, weapon, full, bonus, concealment, extra)


def _attacker_and_target(args: Arguments) -> tuple[CreatureId, CreatureId]:
    """One name is the target, and the default creature attacks it."""
    args.require("a target")
    first, default = args.creature(), args.context.default
    word_follows = bool(args.left) and not values.starts_with_digit(args.peek())
    if word_follows and (args.names_someone() or default in (None, first)):
        return first, args.creature()
    if default is None or default == first:
        raise args.missing("both an attacker and a target")
    return default, first


@VERBS.add(
    "save [TARGETS] fort|ref|will DC [AGAINST…]",
    "Roll a save for each target.",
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
    against = tuple(map(read_kind, args.words().replace(",", " ").split()))
    return c.RollSaves(targets, save, dc, against)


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
def _ability(args: Arguments) -> c.HarmAbility:
    drain = args.flag("drain")
    args.flag("damage")
    targets = args.targets(unless=lambda word: len(args.left) == 2 and word.lower() in SCORE_WORDS)
    score = read_score(args.word("a score"))
    return c.HarmAbility(targets, AbilityHarm(score, args.amount(), drain))


@VERBS.add(
    "poison TARGETS DC DICE SCORE/DICE SCORE [by=NAME]",
    "Save against poison now, and in a minute.",
    "poison Brom 14 1d6 str/1d6 str",
)
def _poison(args: Arguments) -> c.Envenom:
    targets, by = args.named_targets(), args.option_creature("by")
    if by is None:
        dc = args.option_number("dc") or args.number("a DC")
        return c.Envenom(targets, read_value("poison", f"DC {dc} {args.phrase('the damage')}"))
    poisoner = args.state.creatures[by]
    if not poisoner.sheet.poison:
        raise Refusal(f"{poisoner.name} has no poison on the sheet. Try {args.example}")
    return c.Envenom(targets, poisoner.sheet.poison)


@VERBS.add("exert [NAME]", "A strenuous act, which costs the disabled 1 hp.", "exert Brom")
def _exert(args: Arguments) -> c.Exert:
    return c.Exert(args.creature())


@VERBS.add("roll DICE", "Roll dice into the log.", "roll 2d6+3", aliases=("r",))
def _roll(args: Arguments) -> c.Roll:
    return c.Roll(args.amount())
