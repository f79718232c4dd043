"""Turning and rebuking undead."""

from functools import partial
from itertools import islice

from msgspec.structs import replace

from rules.abilities import uses
from rules.abilities.amounts import fixed_amount, user_of
from rules.abilities.commands import use_ability
from rules.abilities.filters import fits
from rules.dice import parse_dice
from rules.functions import function
from rules.model.ability import Ability, Invoke
from rules.model.base import ROUND, CreatureId, modifier_of
from rules.model.commands import Turn, Use
from rules.model.creature import Creature
from rules.model.effect import Effect
from rules.model.events import TurningRolled, Unaffected
from rules.model.predicates import Situation
from rules.refusal import Refusal
from rules.resolution import Resolution
from rules.srd import skills
from rules.srd.effects import begin_effect, end_conditions, end_effects_on
from rules.srd.hit_points import kill
from rules.table import Table

_LASTS = 10 * ROUND
_RANKS_THAT_HELP = 5
_CHECK, _POOL = "turning check", "turning damage"  # keys of `Resolution.rolled`
_WAYS = {"turn": ("greater",), "rebuke": ("bolster", "dispel")}  # what each can also do
# The condition that each way of turning leaves, or lifts.
_CONDITIONS = {
    "turn": "turned",
    "greater": "turned",
    "dispel": "turned",
    "rebuke": "rebuked",
    "bolster": "bolstered",
}


def most_hit_dice(level: int, check: int) -> int:
    """Returns the Hit Dice that a check reaches: the level at 10 to 12, and 1 for each 3 off."""
    return level + max(-4, min(4, (check - 10) // 3))


def turn(table: Table, command: Turn) -> None:
    """Uses the first of a creature's turning powers that suits the first target."""
    cleric, stats = table[command.who], table.stats(command.who)
    powers = [each for each in uses.abilities_of(cleric, table.rules).values() if _way_of(each)]
    if not powers:
        raise Refusal(
            f"{cleric.name} can't turn undead. That takes class=cleric1 or class=paladin4, or more."
        )

    def misfits(power: Ability) -> list[bool]:
        use = uses.own_use(stats, power)
        return [not fits(table, use, who, power.affects) for who in command.targets]

    power = min(powers, key=lambda each: (_way_of(each) == "greater", misfits(each)))
    use_ability(table, Use(command.who, power.name, command.targets, command.way))


def _way_of(ability: Ability) -> str | None:
    calls = (each for each in ability.outcomes if isinstance(each, Invoke))
    return next(
        (next(iter(each.words), each.function) for each in calls if each.function in _WAYS), None
    )


@function("turn [NUMBER] [WORD]", "makes a {words} turning check{at_level}", words=("greater",))
@function("rebuke [NUMBER]", "makes a rebuking check{at_level}")
def _turn_one(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """Turns one of the undead. All of them share the check and the damage, in the order named."""
    if (by := user_of(table, use)) is None:
        raise Refusal("Turning needs someone to do it. Add by=NAME.")
    way = use.choice or next(iter(call.words), call.function)
    if way not in (call.function, *_WAYS[call.function]):
        raise Refusal(f"{table[by].name} can only {call.function}, and so can't use '{way}'.")
    level, undead = _level_in_force(table, use, by, call), table[who]
    if _CHECK not in use.rolled:
        if way == "greater":
            _pay_for_greater(table, use, by)
        use.rolled[_CHECK] = check = _roll_check(table, by, undead)
        table.emit(TurningRolled(by, most_hit_dice(level, check)))
        end_effects_on(table, by, "attacking")
    check, hit_dice = use.rolled[_CHECK], hit_dice_of(undead, bolstered=way != "bolster")
    most = most_hit_dice(level, check)
    standing = [each for each in undead.effects if each.name == _CONDITIONS[way]]
    if way == "dispel":
        in_reach = bool(standing) and all((each.origin.dc or 0) <= check for each in standing)
    else:
        in_reach = hit_dice < most if way == "bolster" else hit_dice <= most
    if standing and way in _WAYS:
        table.emit(Unaffected(who, _CONDITIONS[way], "already"))
    elif not in_reach:
        table.emit(Unaffected(who, "turning", "too-strong"))
    elif _fits_in_pool(table, use, by, level, hit_dice):
        origin = replace(use.origin, level=most if way == "bolster" else level, dc=max(0, check))
        _apply_result(
            table, replace(use, origin=origin), who, way, outmatched=level >= 2 * hit_dice
        )
    else:
        table.emit(Unaffected(who, "the turning", "pool"))


def _pay_for_greater(table: Table, use: Resolution, by: CreatureId) -> None:
    """Spends whichever of an ordinary and a greater turning this use hasn't: it takes both."""
    own = uses.abilities_of(table[by], table.rules).values()
    greater = next((each for each in own if _way_of(each) == "greater"), None)
    if greater is None:
        table.object_to(f"Greater turning needs the Sun domain: set {table[by].name} domains=sun.")
        return
    plain = (each for each in own if _way_of(each) == "turn" and each.affects == greater.affects)
    for other in (*islice(plain, 1), greater):
        if other.name != use.origin.ability:
            if reason := uses.bar_to_use(table.state, table[by], other):
                table.object_to(reason)
            uses.spend(table, by, other)


def _level_in_force(table: Table, use: Resolution, by: CreatureId, call: Invoke) -> int:
    cleric = table.stats(by)
    level = fixed_amount(table, use, by, call) if call.amount else cleric.total("turning_level")
    if not (call.amount and call.amount.step):  # A level in the amount is the one in force.
        level -= cleric.lost_levels
    return max(1, level + cleric.total("turning"))


def _roll_check(table: Table, by: CreatureId, target: Creature) -> int:
    is_undead = target.sheet.type == "undead"
    situation = Situation.of(against=("turning",) if is_undead else ())
    bonus = skills.skill_total(table.stats(by), "cha", situation)
    ranks = skills.figure_for(table[by].sheet.skills, "knowledge religion") or 0
    if is_undead and ranks >= _RANKS_THAT_HELP:
        bonus = bonus.plus("Knowledge (religion)", 2)
    return skills.roll(table, skills.Roller(by, "turning check", bonus))


def hit_dice_of(undead: Creature, *, bolstered: bool = True) -> int:
    raised = [each.origin.level for each in undead.effects if each.name == "bolstered"]
    return max([undead.sheet.level + undead.sheet.turn_resistance, *(raised if bolstered else ())])


def _fits_in_pool(table: Table, use: Resolution, by: CreatureId, level: int, hit_dice: int) -> bool:
    """Takes the Hit Dice out of the turning damage, which is rolled when it is first needed."""
    if _POOL not in use.rolled:
        dice = parse_dice("2d6").plus(level + modifier_of(table.stats(by).score("cha")))
        pool = table.roll_points(by, dice, "Hit Dice turned")
        use.rolled[_POOL] = pool if isinstance(pool, int) else pool.total
    if hit_dice > use.rolled[_POOL]:
        return False
    use.rolled[_POOL] -= hit_dice
    return True


def _apply_result(
    table: Table, use: Resolution, who: CreatureId, way: str, *, outmatched: bool
) -> None:
    mark = partial(Effect, origin=use.origin)
    if way == "dispel":
        end_conditions(table, who, "turned")
    elif way == "greater" or (way == "turn" and outmatched):
        kill(table, who, "turning")
    elif way == "rebuke" and outmatched and _can_command(table, use, who):
        end_conditions(table, who, "commanded")
        begin_effect(
            table, who, mark("commanded", conditions=("commanded",), ends_on=("user-gone",))
        )
    else:
        begin_effect(table, who, mark(_CONDITIONS[way], conditions=(_CONDITIONS[way],)), _LASTS)


def _can_command(table: Table, use: Resolution, who: CreatureId) -> bool:
    """Tells whether the Hit Dice under the cleric's command would stay within its level."""
    commanded = sum(
        each.sheet.level
        for each in table.creatures
        if each.id == who
        or any(e.name == "commanded" and e.origin.by == use.origin.by for e in each.effects)
    )
    if commanded > use.origin.level:
        table.tell("cannot-command", who, figures=(use.origin.level,))
    return commanded <= use.origin.level
