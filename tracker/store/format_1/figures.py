"""Sheets, attacks and effects of format 1. Each function changes what it is given."""

import re
from typing import Any

from msgspec import to_builtins

from rules.abilities.afflictions import poison
from rules.energy_drain import ENERGY_DRAIN, LEVEL_LOSS, SAVE_OR_LOSE_A_LEVEL
from rules.limits import MAX_NAME
from rules.model.ability import DamagePart, DealDamage, HarmScore, Outcome, SavingThrow, UseAbility
from rules.model.amounts import Scaled, Span
from rules.model.effect import NEGATIVE_LEVEL, Origin
from rules.spell_drain import SOURCE as SPELL_DRAIN
from rules.srd.casters import lowest_caster_level, usual_level
from tracker.content.catalogue import our_catalogue
from tracker.sheets.weapons import grip_of, rating_of

Json = dict[str, Any]


def harms(old: list[Json]) -> tuple[HarmScore, ...]:
    return tuple(
        HarmScore(each["score"], Scaled(each["amount"]), each.get("drain", False)) for each in old
    )


def hit(parts: list[Json]) -> DealDamage:
    return DealDamage(
        tuple(DamagePart(Scaled(each["amount"]), tuple(each.get("kinds", ()))) for each in parts)
    )


def poison_ability(old: Json) -> Any:
    stages = (harms(old.get(stage, [])) for stage in ("initial", "secondary"))
    return to_builtins(poison(old["dc"], *stages))


def span(seconds: int | None) -> Any:
    return to_builtins(Span.of(seconds)) if seconds else None


def attack(old: Json) -> None:
    riders: list[Outcome] = [UseAbility(ENERGY_DRAIN)] if old.pop("drains", False) else []
    riders += harms(old.pop("harms", []))
    if old.pop("poisons", False):
        riders.append(UseAbility("poison"))
    riders += [UseAbility(name[:MAX_NAME]) for name in old.pop("rider", "").split(", ") if name]
    name, ranged, touch = old["name"], old.get("ranged", False), old.get("touch", False)
    old.update(
        riders=to_builtins(riders),
        grip=grip_of(name, ranged=ranged, touch=touch),
        rating=rating_of(name),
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
        old["repeats"] = [to_builtins(hit([recurring]))]


def effect(old: Json) -> None:
    qualities(old)
    name, dc, second = old["name"], old.pop("save_dc", None), harms(old.pop("secondary", []))
    origin = None
    if dc is not None and name == NEGATIVE_LEVEL:
        origin, old["then"] = Origin(LEVEL_LOSS, dc=dc), to_builtins(SAVE_OR_LOSE_A_LEVEL)
    elif dc is not None:
        origin = Origin("poison", tags=("poison",))
        old["then"] = [to_builtins(SavingThrow("fort", dc, second))]
    elif old.get("source") == SPELL_DRAIN:
        origin = Origin(SPELL_DRAIN)
    elif name in our_catalogue("spells").entries and not old.get("leaves"):
        # Format 1 didn't keep a spell's caster level, so the lowest stands in.
        spell = our_catalogue("spells").ability(name)
        origin = Origin(
            name, None, lowest_caster_level(spell), None, usual_level(spell), spell.tags
        )
    if origin:
        old["origin"] = to_builtins(origin)


def chores(old: list[str]) -> list[Json]:
    found = (re.fullmatch(r"(?:Level (\d+): )?(.*)", item) for item in old)
    return [{"level": int(each[1] or 1), "text": each[2]} for each in found if each]


def recruits(old: list[Json]) -> None:
    for recruit in old:
        sheet(recruit["sheet"])
