"""Spells and abilities that put one effect on their targets, one entry each."""

from collections.abc import Callable

from msgspec import Struct

from rules.dice import Dice
from rules.model.base import HOUR, MINUTE, ROUND, Score, modifier_of
from rules.model.effect import Effect, Modifier, Stat
from rules.model.sheet import Reduction
from rules.stats import Stats


class Casting(Struct, frozen=True):
    level: int
    target: Stats
    variant: str


class Buff(Struct, frozen=True):
    summary: str
    least_level: int  # the caster level assumed when none is given
    seconds: Callable[[Casting], int]
    effect: Callable[[Casting], Effect]
    temp_hp: Callable[[Casting], Dice] | None = None
    resisted_by: tuple[str, ...] = ()
    negated_by_will: bool = False
    cancels: str | None = None
    needs_energy: bool = False


def _a_level(seconds: int) -> Callable[[Casting], int]:
    return lambda casting: seconds * casting.level


def _bonus(kind: str, amount: int, *stats: Stat) -> tuple[Modifier, ...]:
    return tuple(Modifier(stat, amount, kind) for stat in stats)


def _with(*groups: tuple[Modifier, ...]) -> Effect:
    return Effect("", modifiers=tuple(modifier for group in groups for modifier in group))


def _courage(amount: int, kind: str = "morale") -> tuple[Modifier, ...]:
    return Modifier("attack", amount, kind), Modifier("saves", amount, kind, against="fear")


def _animal_gift(score: Score) -> Buff:
    summary = f"+4 enhancement to {score.title()}; 1 min/level"
    return Buff(summary, 3, _MINUTES, lambda _: _with(_bonus("enhancement", 4, score)))


def _rage(points: int) -> Buff:
    def seconds(casting: Casting) -> int:
        con = casting.target.score("con") or 10
        return ROUND * max(1, 3 + modifier_of(con + points))

    modifiers = (
        *_bonus("rage", points, "str", "con"),  # These stack with all but another rage.
        Modifier("will", points // 2, "morale"),
        Modifier("ac", -2),
    )
    summary = f"+{points} Str and Con, +{points // 2} Will, -2 AC for 3 + Con rounds, then fatigued"
    return Buff(summary, 1, seconds, lambda _: Effect("", modifiers=modifiers, leaves="fatigued"))


def _haste(casting: Casting) -> Effect:
    faster = Modifier("speed", min(30, casting.target.sheet.speed), "enhancement")
    return Effect(
        "",
        modifiers=(Modifier("attack", 1), *_bonus("dodge", 1, "ac", "ref"), faster),
        extra_attack=True,
    )


def _inspired(casting: Casting) -> Effect:
    amount = 1 + sum(casting.level >= level for level in (8, 14, 20))
    return _with(_courage(amount), _bonus("morale", amount, "damage"))


def _resistance(level: int) -> int:
    return 30 if level >= 11 else 20 if level >= 7 else 10


_ROUNDS, _MINUTES, _TEN_MINUTES, _HOURS = map(_a_level, (ROUND, MINUTE, 10 * MINUTE, HOUR))
_MIND = ("mind-affecting",)
_HEROIC: tuple[Stat, ...] = ("attack", "saves", "skills")

BUFFS = {
    "aid": Buff(
        "as bless, and 1d8 + level (up to 10) temporary hp; 1 min/level",
        3,
        _MINUTES,
        lambda _: _with(_courage(1)),
        lambda cast: Dice(((1, 8),), min(cast.level, 10)),
        _MIND,
    ),
    "bane": Buff(
        "-1 on attacks and saves against fear; 1 min/level",
        1,
        _MINUTES,
        lambda _: _with(_courage(-1, "untyped")),
        resisted_by=("fear", *_MIND),
        negated_by_will=True,
        cancels="bless",
    ),
    "barkskin": Buff(
        "+2 to +5 natural armor; 10 min/level",
        3,
        _TEN_MINUTES,
        lambda cast: _with(
            _bonus("natural enhancement", min(5, max(2, 1 + cast.level // 3)), "ac")
        ),
    ),
    "bear's endurance": _animal_gift("con"),
    "bless": Buff(
        "+1 morale on attacks and saves against fear; 1 min/level",
        1,
        _MINUTES,
        lambda _: _with(_courage(1)),
        resisted_by=_MIND,
        cancels="bane",
    ),
    "blur": Buff("20% miss chance; 1 min/level", 3, _MINUTES, lambda _: Effect("", miss_chance=20)),
    "bull's strength": _animal_gift("str"),
    "cat's grace": _animal_gift("dex"),
    "death ward": Buff(
        "no energy drain or negative energy; 1 min/level",
        7,
        _MINUTES,
        lambda _: Effect("", immune=("energy-drain", "negative")),
    ),
    "displacement": Buff(
        "50% miss chance; 1 round/level", 5, _ROUNDS, lambda _: Effect("", miss_chance=50)
    ),
    "divine favor": Buff(
        "+1 to +3 luck on attacks and damage, 1 min",
        1,
        lambda _: MINUTE,
        lambda cast: _with(_bonus("luck", min(3, max(1, cast.level // 3)), "attack", "damage")),
    ),
    "eagle's splendor": _animal_gift("cha"),
    "enlarge person": Buff(
        "+2 Str, -2 Dex, -1 attack and AC; 1 min/level",
        1,
        _MINUTES,
        lambda _: _with(
            _bonus("size", 2, "str"), _bonus("size", -2, "dex"), _bonus("size", -1, "attack", "ac")
        ),
        cancels="reduce person",
    ),
    "expeditious retreat": Buff(
        "+30 ft. speed; 1 min/level",
        1,
        _MINUTES,
        lambda _: _with(_bonus("enhancement", 30, "speed")),
    ),
    "false life": Buff(
        "1d10 + level (up to 10) temporary hp; 1 hour/level",
        3,
        _HOURS,
        lambda _: Effect(""),
        lambda cast: Dice(((1, 10),), min(cast.level, 10)),
    ),
    "fox's cunning": _animal_gift("int"),
    "good hope": Buff(
        "+2 morale on all rolls and damage; 1 min/level",
        7,
        _MINUTES,
        lambda _: _with(_bonus("morale", 2, "attack", "damage", "saves", "checks")),
        resisted_by=_MIND,
    ),
    "greater heroism": Buff(
        "+4 morale on attacks, saves and skills, temporary hp, no fear; 1 min/level",
        11,
        _MINUTES,
        lambda _: Effect("", modifiers=_bonus("morale", 4, *_HEROIC), immune=("fear",)),
        lambda cast: Dice((), min(cast.level, 20)),
        _MIND,
    ),
    "greater invisibility": Buff(
        "invisible; 1 round/level", 7, _ROUNDS, lambda _: Effect("", conditions=("invisible",))
    ),
    "greater rage": _rage(6),
    "haste": Buff(
        "+1 attack, +1 dodge to AC and Reflex, +30 ft., an extra attack; 1 round/level",
        5,
        _ROUNDS,
        _haste,
        cancels="slow",
    ),
    "heroism": Buff(
        "+2 morale on attacks, saves and skills; 10 min/level",
        4,
        _TEN_MINUTES,
        lambda _: _with(_bonus("morale", 2, *_HEROIC)),
        resisted_by=_MIND,
    ),
    "hold person": Buff(
        "paralyzed; 1 round/level",
        3,
        _ROUNDS,
        lambda _: Effect("", conditions=("paralyzed",)),
        resisted_by=("paralysis", *_MIND),
        negated_by_will=True,
    ),
    "inspire courage": Buff(
        "+1 to +4 morale on attacks, damage and saves against fear, 5 rounds",
        1,
        lambda _: 5 * ROUND,
        _inspired,
        resisted_by=_MIND,
    ),
    "invisibility": Buff(
        "invisible until it attacks; 1 min/level",
        3,
        _MINUTES,
        lambda _: Effect("", conditions=("invisible",), ends_with_attack=True),
    ),
    "mage armor": Buff(
        "+4 armor; 1 hour/level", 1, _HOURS, lambda _: _with(_bonus("armor", 4, "ac"))
    ),
    "owl's wisdom": _animal_gift("wis"),
    "prayer": Buff(
        "+1 luck on attacks, damage, saves and skills; 1 round/level",
        5,
        _ROUNDS,
        lambda _: _with(_bonus("luck", 1, *_HEROIC, "damage")),
        resisted_by=_MIND,
    ),
    "prayer against": Buff(
        "the caster's foes: -1 on attacks, damage, saves and skills; 1 round/level",
        5,
        _ROUNDS,
        lambda _: _with(_bonus("untyped", -1, *_HEROIC, "damage")),
        resisted_by=_MIND,
    ),
    "protection from evil": Buff(
        "+2 deflection and +2 resistance on saves, counted against all foes; 1 min/level",
        1,
        _MINUTES,
        lambda _: _with(_bonus("deflection", 2, "ac"), _bonus("resistance", 2, "saves")),
    ),
    "rage": _rage(4),
    "reduce person": Buff(
        "-2 Str, +2 Dex, +1 attack and AC; 1 min/level",
        1,
        _MINUTES,
        lambda _: _with(
            _bonus("size", -2, "str"), _bonus("size", 2, "dex"), _bonus("size", 1, "attack", "ac")
        ),
        cancels="enlarge person",
    ),
    "resist energy": Buff(
        "resistance 10 to 30 to one energy; 10 min/level",
        3,
        _TEN_MINUTES,
        lambda cast: Effect("", resist={cast.variant: _resistance(cast.level)}),
        needs_energy=True,
    ),
    "resistance": Buff(
        "+1 resistance on saves, 1 min",
        1,
        lambda _: MINUTE,
        lambda _: _with(_bonus("resistance", 1, "saves")),
    ),
    "shield": Buff(
        "+4 shield; 1 min/level", 1, _MINUTES, lambda _: _with(_bonus("shield", 4, "ac"))
    ),
    "shield of faith": Buff(
        "+2 to +5 deflection; 1 min/level",
        1,
        _MINUTES,
        lambda cast: _with(_bonus("deflection", min(5, 2 + cast.level // 6), "ac")),
    ),
    "slow": Buff(
        "-1 attack, AC and Reflex, half speed, one action a turn; 1 round/level",
        5,
        _ROUNDS,
        lambda _: _with(
            _bonus("untyped", -1, "attack", "ac", "ref"), (Modifier("speed", operation="halve"),)
        ),
        negated_by_will=True,
        cancels="haste",
    ),
    "stoneskin": Buff(
        "damage reduction 10/adamantine; 10 min/level, or until you end it as spent",
        7,
        _TEN_MINUTES,
        lambda _: Effect("", dr=Reduction(10, (("adamantine",),))),
    ),
}
