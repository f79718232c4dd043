"""Turning and rebuking undead."""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from rules.abilities import uses
from rules.abilities.amounts import fixed_amount, user_of
from rules.abilities.commands import use_ability
from rules.dice import parse_dice
from rules.model.ability import Ability, Invoke, IsOneOf, Limit
from rules.model.base import ROUND, CreatureId, modifier_of
from rules.model.commands import Turn, Use
from rules.model.creature import Creature
from rules.model.effect import Effect
from rules.model.events import TurningRolled, Unaffected
from rules.model.sheet import Sheet
from rules.refusal import Refusal
from rules.resolution import Resolution
from rules.srd import skills
from rules.srd.effects import begin_effect, end_conditions, end_effects_on
from rules.srd.hit_points import kill
from rules.srd.natures import alignment_of
from rules.srd.totals import class_level
from rules.table import Function, Rule, Table

_LASTS = 10 * ROUND
_GREATER = "greater turning"
_PALADIN_LAG = 3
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


def _turning_level(sheet: Sheet) -> int:
    return class_level(sheet, "cleric") + max(0, class_level(sheet, "paladin") - _PALADIN_LAG)


def most_hit_dice(level: int, check: int) -> int:
    """Returns the Hit Dice that a check reaches: the level at 10 to 12, and 1 for each 3 off."""
    return level + max(-4, min(4, (check - 10) // 3))


def turn(table: Table, command: Turn) -> None:
    cleric = table[command.who]
    for ability in uses.abilities_of(cleric, table.rules).values():
        if any(isinstance(each, Invoke) and each.function in _WAYS for each in ability.outcomes):
            use_ability(table, Use(command.who, ability.name, command.targets, command.way))
            return
    raise Refusal(
        f"{cleric.name} can't turn undead. That takes class=cleric1 or class=paladin4, or more."
    )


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
        use.rolled[_CHECK] = check = _roll_check(table, by)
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
    """It takes one of the day's turnings and its own one use. One of the two is spent already."""
    own, name = uses.abilities_of(table[by], table.rules), table[by].name
    if _GREATER not in own:
        table.object_to(f"Greater turning needs the Sun domain: set {name} domains=sun.")
    for other in ("turn undead", _GREATER):
        if other in own and other != use.origin.ability:
            if reason := uses.bar_to_use(table.state, table[by], own[other]):
                table.object_to(reason)
            uses.spend(table, by, own[other])


def _level_in_force(table: Table, use: Resolution, by: CreatureId, call: Invoke) -> int:
    cleric = table.stats(by)
    sheet = cleric.sheet
    level = fixed_amount(table, use, by, call) if call.amount else _turning_level(sheet)
    lost = sheet.level - cleric.effective_level().value
    return max(1, level - lost + int(sheet.has_feat("improved turning")))


def _roll_check(table: Table, by: CreatureId) -> int:
    bonus = skills.ability_total(table.stats(by), "cha")
    if (skills.figure_for(table[by].sheet.skills, "knowledge religion") or 0) >= _RANKS_THAT_HELP:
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
    """A cleric commands no more Hit Dice at once than their level."""
    commanded = sum(
        each.sheet.level
        for each in table.creatures
        if each.id == who
        or any(e.name == "commanded" and e.origin.by == use.origin.by for e in each.effects)
    )
    if commanded > use.origin.level:
        table.tell("cannot-command", who, figures=(use.origin.level,))
    return commanded <= use.origin.level


class Turning(Rule):
    functions = {
        "turn": Function(_turn_one, "Turns undead, as a cleric of that level.", ("amount",)),
        "rebuke": Function(_turn_one, "Rebukes undead, as a cleric of that level.", ("amount",)),
    }

    def abilities(self, sheet: Sheet) -> Iterable[Ability]:
        if not (sheet.classes and _turning_level(sheet)):
            return ()
        way = "rebuke" if "evil" in alignment_of(sheet) or "rebukes" in sheet.traits else "turn"
        a_day = 3 + sheet.modifier("cha") + 4 * sheet.feat_count("extra turning")
        ability = Ability(
            f"{way} undead",
            (Invoke(way),),
            limit=Limit(max(0, a_day)),
            affects=(IsOneOf(("undead",)),),
            tags=("turning",),
        )
        if way == "rebuke" or "sun" not in sheet.domains:
            return (ability,)
        greater = (Invoke(way, words=("greater",)),)
        return ability, replace(ability, name=_GREATER, outcomes=greater, limit=Limit(1))
