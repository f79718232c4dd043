"""What an effect does while it lasts: `paralyzed, -2 ac, immune fire for 1r/level`."""

import re
from collections.abc import Callable, Iterator
from typing import Any, get_args

from msgspec.structs import replace

from rules.limits import MAX_BONUS, MAX_NESTING
from rules.model.ability import Ability, Action, BeginEffect, Ending, Reminder, ReminderMoment
from rules.model.amounts import Span
from rules.model.keywords import TRAITS
from rules.refusal import Refusal, did_you_mean
from rules.srd.conditions import CONDITIONS
from tracker.sheets.amounts import (
    AMOUNT,
    describe_amount,
    describe_span,
    read_amount,
    read_seconds,
    read_span,
)
from tracker.sheets.attacks import describe_attack, read_attacks
from tracker.sheets.defences import describe_reduction, read_reductions
from tracker.sheets.details import read_choice
from tracker.sheets.modifiers import describe_modifiers, read_modifiers
from tracker.sheets.phrases import cut_all, cut_at, mask_quotes, read_number
from tracker.sheets.vocabulary import read_damage_kinds, read_kind, read_traits, unquoted

_FLAGS = ("secret", "stacks", "zone")


def _one_of(choices: object) -> Callable[[str], tuple[str, ...]]:
    def read(text: str) -> tuple[str, ...]:
        words, known = tuple(text.split("/")), get_args(choices)
        if not set(words) <= set(known):
            raise Refusal(f"'{text[:40]}' must be among {'/'.join(known)}.")
        return words

    return read


def _kinds(text: str) -> tuple[str, ...]:
    return read_damage_kinds(text.replace("/", " "))


# The words that open a list parted by slashes: the field that each adds to, and its reader.
_LISTS: dict[str, tuple[str, Callable[[str], tuple[str, ...]]]] = {
    "immune": ("immune", lambda text: tuple(map(read_kind, text.split("/")))),
    "suppress": ("suppresses", lambda text: tuple(map(unquoted, text.split("/")))),
    "vulnerable": ("vulnerable", _kinds),
    "halve": ("halved", _kinds),
    "absorb": ("absorbs", _kinds),
    "trait": ("traits", lambda text: read_traits(text.replace("/", ","))),
    "no": ("forbids", _one_of(Action)),
    "until": ("ends_on", _one_of(Ending)),
}


def read_effect(text: str, read_ability: Callable[[str], Ability]) -> BeginEffect:
    items, span = cut_at(text, r"(?:^| )for ")
    effect = BeginEffect(lasts=read_span(span) if span else None)
    for item in _items_in(items):
        for field, value in _read_item(item, read_ability).items():
            held = getattr(effect, field)
            if isinstance(held, tuple):
                value = held + value
            elif isinstance(held, dict):
                value = held | value
            elif held:
                raise Refusal(f"'{item[:40]}' is given twice in one effect.")
            effect = replace(effect, **{field: value})
    return effect


def _items_in(text: str, depth: int = 0) -> Iterator[str]:
    """Parts items at commas. Those after `if` part its tests, up to the end or a closing brace."""
    text, tests = cut_at(text, " if ")
    items = cut_all(text, ",")
    if tests is not None and items:
        items[-1] += f" if {tests}"
    for item in items:
        is_braced = depth < MAX_NESTING and re.fullmatch(r"\{_*\}", mask_quotes(item))
        yield from _items_in(item[1:-1], depth + 1) if is_braced else [item]


def _read_item(item: str, read_ability: Callable[[str], Ability]) -> dict[str, Any]:
    """Returns the fields that one item sets or adds to."""
    word, _, rest = item.partition(" ")
    if cut_at(item, " if ")[1] and not read_modifiers(item):
        raise Refusal(f"'{item[:60]}': only a modifier or a switch can depend on a roll.")
    if item in CONDITIONS or item.startswith('"'):
        return {"conditions": (item.strip('"').lower(),)}
    if item == "marked":  # An effect that is only a name has nothing else to say.
        return {}
    if item in _FLAGS:
        return {item: True}
    if item in TRAITS:
        return {"traits": (item,)}
    if word in _LISTS and rest:
        field, read = _LISTS[word]
        return {field: read(rest)}
    if modifiers := read_modifiers(item):
        return {"modifiers": modifiers}
    if counted := re.fullmatch(rf"({AMOUNT}) (temp hp|points)", item):
        return {counted[2].replace(" ", "_"): read_amount(counted[1])}
    if percent := re.fullmatch(r"(\d+)% miss", item):
        return {"miss_chance": read_number(percent[1], 0, 100)}
    return _read_keyed_item(item, read_ability)


def _read_keyed_item(item: str, read_ability: Callable[[str], Ability]) -> dict[str, Any]:
    """Reads an item whose first word says what the rest of it is."""
    word, _, rest = item.partition(" ")
    match word:
        case "resist":
            kinds, _, amount = rest.partition(" ")
            return {"resist": dict.fromkeys(_kinds(kinds), read_amount(amount))}
        case "dr" if rest:
            return {"dr": read_reductions(rest)[0]}
        case "escape" | "break" if rest.isdecimal():
            return {f"{word}_dc": read_number(rest, 1, MAX_BONUS)}
        case "leaves" if rest in CONDITIONS:
            return {"leaves": rest}
        case "lingers" if rest:
            return {"lingers": read_seconds(rest)}
        case "reminds" if found := re.fullmatch(r'(?:on (\S+) )?"([^"]+)"', rest):
            moment = read_choice(found[1] or "turn", {m: m for m in get_args(ReminderMoment)})
            return {"reminders": (Reminder(found[2], moment),)}
        case "named" if rest:
            return {"name": rest.strip('"')}
        case "weapon" if rest.startswith("{"):
            return {"attacks": read_attacks(rest[1:-1])}
        case "grants" if rest.startswith("{"):
            return {"abilities": (read_ability(rest[1:-1]),)}
    advice = did_you_mean(item, (*CONDITIONS, *_LISTS, "dies"))
    raise Refusal(f"'{item[:60]}' is nothing that an ability can do.{advice}")


def describe_effect(
    effect: BeginEffect, level: int | None, describe_ability: Callable[[Ability], str]
) -> str:
    text = ", ".join(_items(effect, level, describe_ability)) or "marked"
    return f"{text} for {describe_span(effect.lasts, level)}" if effect.lasts else text


def _items(
    effect: BeginEffect, level: int | None, describe_ability: Callable[[Ability], str]
) -> Iterator[str]:
    yield from (name if name in CONDITIONS else f'"{name}"' for name in effect.conditions)
    yield from describe_modifiers(effect.modifiers, level)
    for kind, amount in effect.resist.items():
        yield f"resist {kind} {describe_amount(amount, level)}"
    if effect.dr:
        yield f"dr {describe_reduction(effect.dr).replace(' and ', '+')}"
    for word, (field, _) in _LISTS.items():
        if words := getattr(effect, field):
            yield f"{word} {'/'.join(words)}"
    for counted, word in ((effect.temp_hp, "temp hp"), (effect.points, "points")):
        if counted:
            yield f"{describe_amount(counted, level)} {word}"
    if effect.miss_chance:
        yield f"{effect.miss_chance}% miss"
    yield from (f"weapon {{{describe_attack(attack)}}}" for attack in effect.attacks)
    yield from (f"grants {{{describe_ability(ability)}}}" for ability in effect.abilities)
    for word, dc in (("escape", effect.escape_dc), ("break", effect.break_dc)):
        if dc:
            yield f"{word} {dc}"
    if effect.lingers:
        yield f"lingers {describe_span(Span.of(effect.lingers))}"
    yield from (f'reminds on {each.moment} "{each.text}"' for each in effect.reminders)
    if effect.leaves:
        yield f"leaves {effect.leaves}"
    yield from (flag for flag in _FLAGS if getattr(effect, flag))
    if effect.name:
        yield f'named "{effect.name}"'
