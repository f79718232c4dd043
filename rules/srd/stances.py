"""Ways of fighting that last until the creature's next turn."""

from msgspec.structs import replace

from rules.model.amounts import Modifier
from rules.model.base import ROUND, CreatureId
from rules.model.commands import Defend, Tactics
from rules.model.effect import Effect, Moment
from rules.srd.actions import strenuous_act
from rules.srd.effects import begin_effect, end_effects
from rules.stats import Stats
from rules.table import Table

CHARGING, POWER_ATTACK, EXPERTISE = "charging", "power attack", "combat expertise"
DEFENSIVE, TOTAL_DEFENCE = "fighting defensively", "total defence"
_CANNOT_CHARGE = ("fatigued", "exhausted", "entangled")
_MOST_EXPERTISE = 5
_TUMBLERS_RANKS = 5


def take_stances(table: Table, who: CreatureId, tactics: Tactics) -> None:
    if tactics.charge:
        attacker = table.stats(who)
        for condition in _CANNOT_CHARGE:
            if condition in attacker.conditions:
                table.object_to(f"{attacker.creature.name} is {condition} and can't charge.")
        _begin(
            table, who, Effect(CHARGING, conditions=(CHARGING,), modifiers=(Modifier("ac", -2),))
        )
    if points := tactics.power_attack:
        _require_feat(table, who, POWER_ATTACK, points)
        _begin(table, who, Effect(POWER_ATTACK, modifiers=(Modifier("melee", -points),)))
    if points := tactics.expertise:
        _require_feat(table, who, EXPERTISE, points)
        if points > _MOST_EXPERTISE:
            table.object_to(f"Combat Expertise takes at most {_MOST_EXPERTISE}.")
        _begin(table, who, _guard(EXPERTISE, points, points))
    if tactics.defensive:
        guard = _guard(DEFENSIVE, 4, 3 if _tumbles(table, who) else 2)
        _begin(table, who, replace(guard, conditions=(DEFENSIVE,)))


def defend(table: Table, command: Defend) -> None:
    for who in command.targets:
        with strenuous_act(table, who):
            end_effects(table, who, lambda effect: effect.name in (EXPERTISE, DEFENSIVE))
            dodge = Modifier("ac", 6 if _tumbles(table, who) else 4, "dodge")
            _begin(table, who, Effect(TOTAL_DEFENCE, modifiers=(dodge,), forbids=("attack",)))


def power_attack_of(attacker: Stats) -> int:
    """Returns the points that Power Attack has taken from the creature's melee attacks."""
    stances = (each for each in attacker.creature.effects if each.name == POWER_ATTACK)
    return -sum(
        each.amount for stance in stances for each in stance.modifiers if each.stat == "melee"
    )


def _guard(name: str, penalty: int, dodge: int) -> Effect:
    return Effect(name, modifiers=(Modifier("attack", -penalty), Modifier("ac", dodge, "dodge")))


def _tumbles(table: Table, who: CreatureId) -> bool:
    return table[who].sheet.skills.get("tumble", 0) >= _TUMBLERS_RANKS


def _require_feat(table: Table, who: CreatureId, feat: str, points: int) -> None:
    """A sheet that gives no feats, or no base attack, is taken at the GM's word."""
    stats, name = table.stats(who), table[who].name
    if stats.sheet.feats and not stats.sheet.has_feat(feat):
        table.object_to(f"{name}'s sheet doesn't list {feat.title()}.")
    if stats.sheet.bab and points > stats.base_attack:
        table.object_to(f"{feat.title()} takes at most {name}'s base attack, {stats.base_attack}.")


def _begin(table: Table, who: CreatureId, stance: Effect) -> None:
    """Begins a stance, in place of an earlier one of its name."""
    end_effects(table, who, lambda effect: effect.name == stance.name)
    # One of a group acts before its own place has come, and that is its turn of this round.
    seat, ends = table[who].seat, table.after(ROUND)
    if table.state.fight and seat:
        ends = Moment(ends.clock, seat.place)
    begin_effect(table, who, replace(stance, ends=ends, ends_on=("fight-end",)))
