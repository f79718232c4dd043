"""What an effect does, and the conditions on a creature with their time left."""

from rules.model.creature import Creature
from rules.model.effect import NEGATIVE_LEVEL, Effect, Modifier
from rules.model.state import State
from rules.srd.conditions import LADDERS
from rules.srd.effects import TEMP_HP
from rules.stats import Stats
from tracker.views.lines import short_span, time_left

_STAT_NAMES = {"ac": "AC", "max_hp": "hp", "init": "initiative"}
_OPERATIONS = {
    "halve": "halved",
    "lose-third": "less a third",
    "keep-two-thirds": "less a third",
    "zero": "0",
}
# What the other conditions shown already say.
_IMPLIED = {
    "helpless": ("unconscious", "paralyzed", "petrified", "asleep"),
    "unconscious": ("dying", "stable"),
}


def describe_effect(effect: Effect) -> str:
    parts = [
        *map(_describe_modifier, effect.modifiers),
        *(each for each in effect.conditions if each != effect.name.lower()),
    ]
    parts += [f"{effect.temp_hp} temporary hp"] * bool(effect.temp_hp)
    parts += [f"immune to {threat.replace('-', ' ')}" for threat in effect.immune]
    parts += [f"resists {kind} {points}" for kind, points in effect.resist.items()]
    parts += [f"damage reduction {effect.dr.amount}"] if effect.dr else []
    parts += [f"{effect.miss_chance}% miss chance"] * bool(effect.miss_chance)
    parts += ["an extra attack"] * effect.extra_attack
    parts += (
        [" ".join((effect.recurring.amount, *effect.recurring.kinds, "a turn"))]
        if effect.recurring
        else []
    )
    return ", ".join(parts)


def _describe_modifier(modifier: Modifier) -> str:
    stat = _STAT_NAMES.get(
        modifier.stat, modifier.stat.title() if len(modifier.stat) <= 4 else modifier.stat
    )
    if modifier.operation != "add":
        return f"{stat} {_OPERATIONS[modifier.operation]}"
    kind = "" if modifier.type == "untyped" else f" ({modifier.type})"
    against = f" against {modifier.against}" if modifier.against else ""
    return f"{modifier.amount:+} {stat}{against}{kind}"


def badges(state: State, stats: Stats) -> list[str]:
    """Conditions, then other effects, each with its time left: `shaken 3r`."""
    creature, conditions = stats.creature, stats.conditions
    shown = []
    for name in conditions:
        if name == "energy drained":
            shown.append(f"drained {len(creature.negative_levels)}")
        elif name != "flat-footed" and set(_IMPLIED.get(name, ())).isdisjoint(conditions):
            shown.append(_timed(state, creature, name))
    own = {
        effect.name: None
        for effect in creature.effects
        if effect.name.lower() not in effect.conditions
    }
    for name in own:
        if name not in (NEGATIVE_LEVEL, TEMP_HP):
            shown.append(
                _with_time(state, name, [each for each in creature.effects if each.name == name])
            )
    if creature.seat and creature.seat.holding and not creature.death:
        shown.insert(0, "delaying" if creature.seat.holding == "delay" else "ready")
    return shown + ["flat-footed"] * ("flat-footed" in conditions and "helpless" not in conditions)


def _timed(state: State, creature: Creature, condition: str) -> str:
    for ladder in LADDERS:
        if condition in ladder:
            # The step that shows may go as soon as any of its causes does.
            ends = [
                each.ends
                for each in creature.effects
                if each.ends and set(each.conditions) & set(ladder)
            ]
            return f"{condition} {short_span(time_left(state, min(ends)))}" if ends else condition
    causes = [effect for effect in creature.effects if condition in effect.conditions]
    as_typed = next(
        (effect.name for effect in causes if effect.name.lower() == condition), condition
    )
    return _with_time(state, as_typed, causes)


def _with_time(state: State, label: str, causes: list[Effect]) -> str:
    ends = [effect.ends for effect in causes if effect.ends]
    return (
        f"{label} {short_span(time_left(state, max(ends)))}"
        if ends and len(ends) == len(causes)
        else label
    )
