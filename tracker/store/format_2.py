"""Translates records of log format 2 into today's format, as plain JSON.

To follow a change in `rules/model/`, add a step at the end of this file:

    @step("sheet")
    def _speed_was_renamed(sheet: Json) -> None:
        if "speed" in sheet:
            sheet["land_speed"] = sheet.pop("speed")

A step changes one value in place, after the values inside it have been translated. It names a
kind of `_PARTS`, with or without a tag: "event", "event remark", "outcome save". A field that
had its default is missing, and a sheet in a command may hold only the fields that it changes.
"""

from collections.abc import Callable
from typing import Any

import msgspec
from msgspec.structs import replace

from rules.abilities.items import SCROLL
from rules.limits import MAX_BONUS
from rules.model.ability import ITEM, BeginEffect, Invoke
from tracker.content.feature_books import our_books
from tracker.content.summon_lists import summon_list
from tracker.sheets.abilities import read_ability
from tracker.sheets.calls import FORMER
from tracker.sheets.outcomes import OutcomeReader
from tracker.sheets.senses import read_sight
from tracker.sheets.weapons import increment_of, weapon_of

Json = dict[str, Any]
Step = Callable[[Json], None]

_QUALITIES = {"attacks": "attack", "abilities": "ability", "repeats": "outcome", "then": "outcome"}
# For each kind of value in format 2, the kinds that its fields hold, alone or in lists.
# A star marks a table of them, by name or by id.
_PARTS: dict[str, dict[str, str]] = {
    "record": {"entries": "record", "events": "event", "command": "command", "spare": "spare"},
    "spare": {"recorded": "event"},
    "event": {
        "state": "state", "settings": "settings", "recruits": "recruit", "sheet": "sheet",
        "lost_levels": "lost level", "effect": "effect", "item": "ability",
    },
    "command": {
        "recruits": "recruit", "recruit": "recruit", "updates": "sheet", "edits": "sheet",
        "outcomes": "outcome", "on_fail": "outcome", "routine": "attack", "tactics": "tactics",
        "ability": "ability", "spell": "ability", "listings": "ability", "item": "ability",
        "creature": "conjured", "then": "command", "record": "level record",
    },
    "state": {"creatures": "*creature", "settings": "settings", "encounters": "*recruit"},
    "creature": {"sheet": "sheet", "effects": "effect", "lost_levels": "lost level"},
    "recruit": {"sheet": "sheet"},
    "conjured": {"sheet": "sheet"},
    "form": {"body": "sheet"},
    "lost level": {"advance": "advance"},
    "sheet": {
        "attacks": "attack", "full_attacks": "attack", "abilities": "ability",
        "record": "*level record",
    },
    "attack": {"damage": "damage", "riders": "outcome"},
    "tactics": {"extra": "damage", "riders": "outcome"},
    "enchantment": {"extras": "damage", "riders": "outcome"},
    "ability": {"outcomes": "outcome", "affects": "test"},
    "outcome": _QUALITIES | {
        "on_fail": "outcome", "on_pass": "outcome", "otherwise": "outcome", "outcomes": "outcome",
        "options": "*outcome", "only": "test", "modifiers": "scaled modifier",
        "parts": "damage part",
    },
    "effect": _QUALITIES | {
        "origin": "origin", "modifiers": "modifier", "dormant": "effect",
        "enchantment": "enchantment", "form": "form",
    },
    "scaled modifier": {"modifier": "modifier"},
    "advance": {}, "damage": {}, "damage part": {}, "level record": {}, "modifier": {},
    "origin": {}, "settings": {}, "test": {},
}  # fmt: skip
_TAG_FIELDS = {"record": "line", "event": "is", "command": "do", "outcome": "does", "test": "test"}
_STEPS: dict[str, list[Step]] = {}


def translate(value: Any, kind: str = "record") -> None:
    """Translates a value of that kind, or any list of them, in place."""
    if isinstance(value, list):
        for item in value:
            translate(item, kind)
    elif isinstance(value, dict) and kind.startswith("*"):
        translate(list(value.values()), kind[1:])
    elif isinstance(value, dict):
        parts = _PARTS[kind]
        for field in parts.keys() & value.keys():
            translate(value[field], parts[field])
        tagged = f"{kind} {value[_TAG_FIELDS[kind]]}" if kind in _TAG_FIELDS else ""
        for change in (*_STEPS.get(kind, ()), *_STEPS.get(tagged, ())):
            change(value)


def step(*kinds: str) -> Callable[[Step], Step]:
    """Registers a function to be called on every value of these kinds."""

    def register(change: Step) -> Step:
        for kind in kinds:
            _STEPS.setdefault(kind, []).append(change)
        return change

    return register


@step("outcome function")
def _a_gizzards_ac_is_a_number(call: Json) -> None:
    if call["function"] == "swallow" and (words := call.pop("words", None)):
        call["armor_class"] = min(int(words[0].split()[1]), MAX_BONUS)


@step("modifier")
def _against_is_a_predicate(modifier: Json) -> None:
    if against := modifier.pop("against", None):
        modifier["when"] = {"against": [against]}


@step("tactics")
def _flags_are_words(tactics: Json) -> None:
    flags = ("charge", "coup", "cover", "defensive", "flank", "ranged", "smite", "touch")
    tactics["words"] = [flag for flag in flags if tactics.pop(flag, False)]


@step("attack")
def _attack_knows_its_weapon(attack: Json) -> None:
    if not attack.get("automatic"):
        attack.update(weapon=weapon_of(attack["name"]), increment=increment_of(attack["name"]))


@step("ability")
def _a_scroll_is_tagged(ability: Json) -> None:
    if ITEM in ability.get("tags", ()) and ability["name"].startswith(f"{SCROLL} of "):
        ability["tags"] = [*ability["tags"], SCROLL]


@step("sheet", "advance", "command levelup")
def _features_are_held(holder: Json) -> None:
    """Adds the features of the classes and feats that a sheet or a command only named."""
    known, record = our_books(), holder.get("record", {})
    records = [record] if "do" in holder else record.values()
    feats = [feat for each in (holder, *records) for feat in each.get("feats", ())]
    classes = [each["name"] for each in holder.get("classes", ())]
    features = (
        *known.features("race", holder.get("subtypes", ())),
        *known.features("class", filter(None, (*classes, holder.get("class_name")))),
        *known.features("domain", holder.get("domains", ())),
        *known.features("feat", feats),
    )
    if features:
        holder["features"] = msgspec.to_builtins(features, str_keys=True)


@step("outcome function")
def _former_functions_are_rewritten(call: Json) -> None:
    if call["function"] in FORMER:
        bare = msgspec.convert(call | {"outcomes": ()}, Invoke)
        inside = {"outcomes": call["outcomes"]} if call.get("outcomes") else {}
        outcome = OutcomeReader("", read_ability).renewed(
            replace(bare, outcomes=(BeginEffect(),) if inside else ())
        )
        call.clear()
        call.update(msgspec.json.decode(msgspec.json.encode(outcome)) | inside)


@step("command")
def _a_summoned_creature_knows_its_list(command: Json) -> None:
    if creature := command.get("creature"):
        spell = msgspec.json.encode(command.get("ability") or command.get("spell"))
        levels = summon_list("nature" if b'"words":["nature"]' in spell else "monster")
        if creature["name"] in levels:
            creature["list_level"] = levels[creature["name"]]


@step("advance")
def _the_class_tables_give_the_figures(advance: Json) -> None:
    for field in ("bab", "fort", "ref", "will", "init", "speed", "ac", "iteratives"):
        advance.pop(field, None)


@step("sheet")
def _senses_are_understood(sheet: Json) -> None:
    if "senses" in sheet:
        sheet["sight"] = msgspec.to_builtins(read_sight(sheet["senses"]))
