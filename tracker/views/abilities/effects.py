"""What an effect does."""

from collections.abc import Iterator

from rules.model.amounts import SWITCHES, Modifier
from rules.model.base import SAVES, SCORES
from rules.model.effect import Effect
from rules.model.predicates import Predicate
from rules.srd.actions import ACTION_NAMES
from tracker.sheets.defences import describe_reduction
from tracker.sheets.filters import describe_predicate
from tracker.views.lines import counted

_STAT_NAMES = {stat: stat.title() for stat in (*SCORES, *SAVES)} | {
    "ac": "AC",
    "dc": "DC",
    "max_hp": "hp",
    "init": "initiative",
}
_OPERATIONS = {
    "halve": "halved",
    "lose-third": "less a third",
    "keep-two-thirds": "less a third",
    "zero": "0",
}
_IMPLIED = {
    "helpless": ("unconscious", "paralyzed", "petrified", "asleep"),
    "unconscious": ("dying", "stable"),
    "flat-footed": ("helpless",),
}


# What the points count, for the traits that give them a meaning.
_POINTS = {"mirror-images": "image", "spell-turning": "spell level"}


def describe_effect(effect: Effect) -> str:
    """Says what the effect does now. `effect_in_words` adds what it repeats."""
    return ", ".join(_parts_of(effect))


def describe_points(effect: Effect) -> str:
    is_charged = any(each.charges or not each.again for each in effect.abilities)
    usual = "use" if is_charged and not (effect.absorbs or effect.dr) else "point"
    usual = "shot" if effect.enchantment else usual
    unit = next((_POINTS[trait] for trait in effect.traits if trait in _POINTS), usual)
    return counted(effect.points or 0, unit)


def _parts_of(effect: Effect) -> Iterator[str]:
    if effect.dormant:
        yield "suppressed"
    yield from map(describe_modifier, effect.modifiers)
    yield from (each for each in effect.conditions if each != effect.name.lower())
    yield from (f"immune to {threat.replace('-', ' ')}" for threat in effect.immune)
    yield from (f"resists {kind} {points}" for kind, points in effect.resist.items())
    if effect.temp_hp:
        yield f"{effect.temp_hp} temporary hp"
    if effect.dr:
        yield f"damage reduction {describe_reduction(effect.dr)}"
    if effect.miss_chance:
        yield f"{effect.miss_chance}% miss chance"
    if effect.points is not None:
        yield describe_points(effect)
    yield from (f"absorbs {kind}" for kind in effect.absorbs)
    yield from (f"half damage from {kind}" for kind in effect.halved)
    yield from (f"vulnerable to {kind}" for kind in effect.vulnerable)
    yield from (trait.replace("-", " ") for trait in effect.traits if trait not in _POINTS)
    if effect.suppresses:
        yield f"suppresses {'/'.join(effect.suppresses).replace('-', ' ')}"
    yield from (f"can't {ACTION_NAMES[action]}" for action in effect.forbids)
    yield from (attack.name for attack in effect.attacks)
    if effect.form:
        yield f"the form of {effect.form.body.name}"
    for ability in () if effect.form else effect.abilities:
        if not (ability.again and effect.points):
            yield "can be used again" if ability.again else ability.name
    if effect.escape_dc:
        yield f"Escape Artist DC {effect.escape_dc}"
    if effect.break_dc:
        yield f"break DC {effect.break_dc}"


def stat_name(stat: str) -> str:
    return _STAT_NAMES.get(stat, stat.replace("_", " "))


def describe_modifier(modifier: Modifier) -> str:
    stat = stat_name(modifier.stat)
    if modifier.stat in SWITCHES:
        word = "" if modifier.type == "untyped" else f" {modifier.type}"
        return f"{stat.replace('-', ' ')}{word}{when_in_words(modifier.when)}"
    if modifier.operation == "at-most":
        return f"{stat} at most {modifier.amount}"
    if modifier.operation != "add":
        return f"{stat} {_OPERATIONS[modifier.operation]}"
    kind = "" if modifier.type == "untyped" else f" ({modifier.type})"
    return f"{modifier.amount:+} {stat}{when_in_words(modifier.when)}{kind}"


def when_in_words(predicate: Predicate | None) -> str:
    return describe_predicate(predicate).replace(" vs ", " against ").replace('"', "")


def is_implied(condition: str, conditions: list[str]) -> bool:
    """Tells whether another of a creature's conditions says as much."""
    return not set(_IMPLIED.get(condition, ())).isdisjoint(conditions)
