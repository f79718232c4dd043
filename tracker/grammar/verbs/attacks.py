"""Single and full attacks."""

from collections.abc import Iterable

from rules.abilities.uses import abilities_of
from rules.limits import MAX_BONUS
from rules.model import commands as c
from rules.model.ability import Attack, HarmScore, UseAbility
from rules.model.amounts import Damage
from rules.model.base import CreatureId
from rules.refusal import Refusal
from rules.rulebook import RULES
from rules.srd.attacks import SNEAK
from rules.srd.weapons import every_attack
from tracker.grammar import values
from tracker.grammar.arguments import Arguments
from tracker.grammar.context import Context
from tracker.grammar.terms import read_harm
from tracker.grammar.verb import Verbs
from tracker.sheets.keys import read_value

VERBS = Verbs()
_ATTACK = (
    "[NAME] TARGET [WEAPON | +BONUS DICE [KIND…]] [touch] [ranged] [sneak] [mod=N] "
    "[extra=DICE:KIND] [conceal=N] [anyway]"
)


def _weapons(context: Context) -> Iterable[str]:
    sheets = (each.sheet for each in context.state.creatures.values())
    return (attack.name.lower() for sheet in sheets for attack in sheet.attacks)


@VERBS.add(
    f"attack {_ATTACK}",
    "Roll one attack, and apply all that a hit brings.",
    "attack g1 Brom mod=2",
    aliases=("at",),
    words=_weapons,
)
def _attack(args: Arguments) -> c.MakeAttack:
    return _read_attack(args, full=args.flag("full"))


@VERBS.add(f"full {_ATTACK}", "Roll a full attack.", "full g1 Brom", aliases=("f",), words=_weapons)
def _full(args: Arguments) -> c.MakeAttack:
    return _read_attack(args, full=True)


def _read_attack(args: Arguments, *, full: bool) -> c.MakeAttack:
    sneak, touch, ranged = args.flag(SNEAK), args.flag("touch"), args.flag("ranged")
    who, target = _attacker_and_target(args)
    is_typed = values.starts_with_digit(args.peek())
    routine = _typed_routine(args, who, touch=touch, ranged=ranged) if is_typed else ()
    weapon = None if is_typed else args.words() or None
    extras = [
        read_harm(args.context, values.read_amount(amount), kinds.replace(":", " "), SNEAK)
        for amount, _, kinds in (item.partition(":") for item in args.option_items("extra") or ())
    ]
    # With no weapon to say which dice they are, the first `damage=` stands as a number.
    unarmed = not (routine or every_attack(args.state.creatures[who].sheet))
    rolled = args.dice.get("damage", ()) if unarmed else ()
    if rolled:
        args.dice["damage"] = rolled[1:]
    return c.MakeAttack(
        who,
        target,
        routine,
        weapon,
        full,
        bonus=args.option_number("mod", -MAX_BONUS) or 0,
        miss_chance=args.option_number("conceal", 0, 100) or 0,
        extra=tuple(each for each in extras if isinstance(each, Damage)),
        riders=tuple(each for each in extras if isinstance(each, HarmScore)),
        sneak=sneak,
        touch=touch,
        ranged=ranged,
        rolled_damage=rolled[0] if rolled and isinstance(rolled[0], int) else None,
    )


def _typed_routine(
    args: Arguments, who: CreatureId, *, touch: bool, ranged: bool
) -> tuple[Attack, ...]:
    bonus, hit = args.word("an attack bonus"), args.words().lower()
    mode = f"{' ranged' if ranged else ''}{' touch' if touch else ''}"
    routine: tuple[Attack, ...] = read_value("attacks", f"attack {bonus}{mode} {hit}")
    own = abilities_of(args.state.creatures[who], RULES)
    for rider in (rider for attack in routine for rider in attack.riders):
        if isinstance(rider, UseAbility) and rider.name not in own and "plus" not in hit.split():
            raise Refusal(
                f"'{rider.name}' is no kind of damage. For what else the hit brings, "
                f"type plus {rider.name}."
            )
    return routine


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
