"""Sheets, attacks and effects of format 1. Each function changes what it is given."""

import re
from typing import Any

from rules.limits import MAX_NAME
from rules.srd.casters import lowest_caster_level, usual_level
from tracker.content.catalogue import our_catalogue
from tracker.sheets.weapons import grip_of, rating_of

Json = dict[str, Any]


def harms(old: list[Json]) -> list[Json]:
    return [each | {"does": "harm", "amount": {"base": each["amount"]}} for each in old]


def hit(parts: list[Json]) -> Json:
    scaled = [each | {"amount": {"base": each["amount"]}} for each in parts]
    return {"does": "damage", "parts": scaled}


def _fortitude_save(dc: int | None, on_fail: list[Json]) -> Json:
    return {"does": "save", "kind": "fort", "dc": dc, "on_fail": on_fail}


def poison_ability(old: Json) -> Json:
    first, second = (
        _fortitude_save(old["dc"], harms(old.get(stage, []))) for stage in ("initial", "secondary")
    )
    dose = {"does": "effect", "name": "poisoned", "conditions": ["poisoned"], "then": [second]}
    return {"name": "poison", "outcomes": [first, dose | {"lasts": span(60)}], "tags": ["poison"]}


def span(seconds: int | None) -> Json | None:
    return {"length": {"base": "1"}, "unit": seconds} if seconds else None


def _uses(*names: str) -> list[Json]:
    return [{"does": "ability", "name": name[:MAX_NAME]} for name in names if name]


def attack(old: Json) -> None:
    riders = _uses("energy drain") if old.pop("drains", False) else []
    riders += harms(old.pop("harms", []))
    if old.pop("poisons", False):
        riders += _uses("poison")
    riders += _uses(*old.pop("rider", "").split(", "))
    name, ranged, touch = old["name"], old.get("ranged", False), old.get("touch", False)
    old.update(
        riders=riders, grip=grip_of(name, ranged=ranged, touch=touch), rating=rating_of(name)
    )


def sheet(old: Json) -> None:
    """Translates a whole sheet, or only the fields that a command changes."""
    routines = old.get("full_attacks", [])
    for each in (*old.get("attacks", []), *(each for routine in routines for each in routine)):
        attack(each)
    if "poison" in old:
        venom = old.pop("poison")
        old["abilities"] = [poison_ability(venom)] if venom else []
    if delay := old.get("spawn_time"):
        old["spawn_time"] = {"length": {"base": delay["amount"]}, "unit": delay["unit"]}


def qualities(old: Json) -> None:
    endings = {"ends_with_fight": "fight-end", "ends_with_attack": "attacking"}
    old["ends_on"] = [ending for field, ending in endings.items() if old.pop(field, False)]
    if old.pop("extra_attack", False):
        old["traits"] = ["extra-attack"]
    if recurring := old.pop("recurring", None):
        old["repeats"] = [hit([recurring])]


def effect(old: Json) -> None:
    qualities(old)
    name, dc, second = old["name"], old.pop("save_dc", None), harms(old.pop("secondary", []))
    if dc is not None and name == "negative level":
        loss = _fortitude_save(None, [{"does": "function", "function": "lose-level"}])
        old.update(origin={"ability": "level loss", "dc": dc}, then=[loss | {"objects": True}])
    elif dc is not None:
        old["origin"] = {"ability": "poison", "tags": ["poison"]}
        old["then"] = [_fortitude_save(dc, second)]
    elif old.get("source") == "spell drain":
        old["origin"] = {"ability": "spell drain"}
    elif name in our_catalogue("spells").entries and not old.get("leaves"):
        # Format 1 didn't keep a spell's caster level, so the lowest stands in.
        spell = our_catalogue("spells").ability(name)
        old["origin"] = {
            "ability": name,
            "level": lowest_caster_level(spell),
            "spell_level": usual_level(spell),
            "tags": list(spell.tags),
        }


def chores(old: list[str]) -> list[Json]:
    found = (re.fullmatch(r"(?:Level (\d+): )?(.*)", item) for item in old)
    return [{"level": int(each[1] or 1), "text": each[2]} for each in found if each]


def recruits(old: list[Json]) -> None:
    for recruit in old:
        sheet(recruit["sheet"])
