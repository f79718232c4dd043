"""An actor exported from Foundry's D35E system."""

import json
import re
from typing import Any

from rules.dice import NOTATION, parse_dice
from rules.model.base import SAVES, SCORES, modifier_of
from rules.refusal import Refusal
from tracker.importers.reading import NothingToRead, Reading, character_reading, check_total
from tracker.sheets.vocabulary import DAMAGE_KINDS, SIZES, kind_of

_SIZE_CODES = ("fine", "dim", "tiny", "sm", "med", "lg", "huge", "grg", "col")
_SIZES = dict(zip(_SIZE_CODES, SIZES, strict=True))
_SIZE_BONUSES = dict(zip(_SIZE_CODES, (8, 4, 2, 1, 0, -1, -2, -4, -8), strict=True))
_PLACES: dict[str, str] = {
    "hp": "attributes.hp.max",
    "level": "attributes.hd.total",
    "init": "attributes.init.total",
    "speed": "attributes.speed.land.total",
    "ac": "attributes.ac.normal.total",
    "touch": "attributes.ac.touch.total",
    "flat": "attributes.ac.flatFooted.total",
    "bab": "attributes.bab.total",
    "heal": "skills.hea.mod",
    "fast_healing": "traits.fastHealing",
    "regeneration": "traits.regen",
    **{save: f"attributes.savingThrows.{save}.total" for save in SAVES},
    **{score: f"abilities.{score}.total" for score in SCORES},
}


class _Node:
    """A place in the JSON. What is absent, or of another shape than expected, is empty."""

    def __init__(self, value: Any) -> None:
        self._value = value

    def __getitem__(self, path: str) -> "_Node":
        value = self._value
        for step in path.split("."):
            value = value.get(step) if isinstance(value, dict) else None
        return _Node(value)

    def __bool__(self) -> bool:
        return bool(self._value)

    @property
    def system(self) -> "_Node":
        """Foundry 10 renamed `data` to `system`."""
        return self["system"] or self["data"]

    @property
    def children(self) -> list["_Node"]:
        values = self._value.values() if isinstance(self._value, dict) else self._value
        return [*map(_Node, values)] if isinstance(self._value, dict | list) else []

    @property
    def text(self) -> str:
        is_scalar = isinstance(self._value, str | int | float) and not isinstance(self._value, bool)
        return str(self._value).removesuffix(".0").strip() if is_scalar else ""

    @property
    def number(self) -> int:
        return int(self.text) if re.fullmatch(r"[+-]?[0-9]{1,9}", self.text) else 0


def is_json(text: str) -> bool:
    return bool(re.match(r"\s*+(?:\[\s*+)?\{\s*+\"", text))


def read_actors(text: str) -> list[Reading]:
    try:
        document = json.loads(text)
    except RecursionError:
        raise Refusal("this is not valid JSON: it is nested too deeply.") from None
    except ValueError as error:
        raise Refusal(f"this is not valid JSON: {error}.") from None
    actors = _Node(document if isinstance(document, list) else [document]).children
    if not actors or not all(actor.system["attributes"] for actor in actors):
        raise NothingToRead("this JSON is not a Foundry D35E actor: it has no system.attributes.")
    check_total(len(actors))
    return [_read_actor(actor) for actor in actors]


def _read_actor(actor: _Node) -> Reading:
    name, system, items = actor["name"].text, actor.system, actor["items"].children
    values = {key: system[path].text for key, path in _PLACES.items()}
    if not values["hp"]:
        raise Refusal(f"{name[:80] or 'the actor'} has no hit points at attributes.hp.max.")
    is_character = actor["type"].text != "npc"
    values |= _nature(system) | _defences(system) | _magic(system) | _career(items)
    values |= {"xp": system["details.xp.value"].text} if is_character else {}
    values |= {score: "-" for score in SCORES if values[score] == "0"}
    values["level"] = values["level"] if system[_PLACES["level"]].number else ""
    attacks = (_attack(item, system) for item in items if item["type"].text == "attack")
    values["attacks"] = " or ".join(filter(None, attacks))
    return character_reading(name, values, party=is_character)


def _nature(system: _Node) -> dict[str, str]:
    rating = system["details.cr"].text
    fraction = re.fullmatch(r"0\.\d*[1-9]\d*", rating[:6])
    return {
        "size": _SIZES.get(system["traits.size"].text, ""),
        "type": re.sub(r"(?=[A-Z])", " ", system["attributes.creatureType"].text).strip(),
        "cr": f"1/{round(1 / float(fraction[0]))}" if fraction else rating,
    }


def _defences(system: _Node) -> dict[str, str]:
    unbypassed = system["attributes.damageReduction.any"].number
    reductions = _amounts(system["attributes.damageReduction.types"], "dr-")
    resistances = _amounts(system["attributes.energyResistance"], "energy-")
    immune = (*system["traits.di.value"].children, *system["traits.ci.value"].children)
    resistance = system["attributes.sr.total"]
    return {
        "dr": ", ".join(
            f"{amount}/{kind}" for kind, amount in (*reductions, ("-", unbypassed)) if amount
        ),
        "resist": ", ".join(f"{kind}:{amount}" for kind, amount in resistances if amount),
        "immune": ", ".join(kind.text for kind in immune),
        "vulnerable": ", ".join(kind.text for kind in system["traits.dv.value"].children),
        "sr": resistance.text if resistance.number else "",
    }


def _amounts(entries: _Node, prefix: str) -> list[tuple[str, int]]:
    return [
        (entry["uid"].text.removeprefix(prefix), entry["value"].number)
        for entry in entries.children
    ]


def _career(items: list[_Node]) -> dict[str, str]:
    classes = (
        f"{item['name'].text}{item.system['levels'].number}"
        for item in items
        if item["type"].text == "class"
        and item.system["classType"].text not in ("racial", "minion", "template")
        and item.system["levels"].number
    )
    feats = (item["name"].text for item in items if item.system["featType"].text == "feat")
    features = (
        item["name"].text
        for item in items
        if re.fullmatch("(?i)(?:improved )?evasion|uncanny dodge", item["name"].text)
    )
    return {"class": "/".join(classes), "feats": ", ".join(feats), "traits": ", ".join(features)}


def _magic(system: _Node) -> dict[str, str]:
    for book in system["attributes.spells.spellbooks"].children:
        slots = "/".join(str(book[f"spells.spell{level}.max"].number) for level in range(10))
        casting = {"casting": book["ability"].text}
        if book["usePowerPoints"] and book["powerPointsTotal"].number:
            return casting | {"pp": book["powerPointsTotal"].text}
        if slots.strip("0/"):
            magic = "spontaneous" if book["spontaneous"] else "prepared"
            return casting | {"magic": magic, "slots": re.sub(r"(?:/0)+$", "", slots)}
    return {}


def _attack(item: _Node, actor: _Node) -> str:
    """Foundry stores an attack's parts, and no totals. One that needs a formula is left out."""
    attack = item.system
    mode = {"mwak": "melee", "rwak": "ranged"}.get(attack["actionType"].text)
    hit, extra = _hit(attack, actor), attack["attackBonus"]
    if not mode or not hit or (extra.text.strip("0") and not extra.number):
        return ""
    bonus = (
        actor["attributes.bab.total"].number
        + _modifier(actor, attack["ability.attack"])
        + _SIZE_BONUSES.get(actor["traits.size"].text, 0)
        + (attack["enh"].number or bool(attack["masterwork"]))
        + extra.number
    )
    later = (part.children[0].number for part in attack["attackParts"].children if part.children)
    bonuses = "/".join(f"{bonus + step:+}" for step in (0, *later))
    return f"{item['name'].text.replace(',', '')} {bonuses} {mode} ({hit})"


def _hit(attack: _Node, actor: _Node) -> str:
    parts = attack["damage.parts"].children
    formula, kind = (*(cell.text for part in parts[:1] for cell in part.children), "", "")[:2]
    formula = re.sub(r"sizeRoll\((\d+),(\d+),[^()]*\)", r"\1d\2", formula[:200].replace(" ", ""))
    if not NOTATION.fullmatch(formula):
        return ""
    halves = {"0": 0, "0.5": 1, "1.5": 3, "2": 4}.get(attack["ability.damageMult"].text, 2)
    enhancement = attack["enh"].number
    bonus = _modifier(actor, attack["ability.damage"]) * halves // 2 + enhancement
    threat, multiplier = attack["ability.critRange"].number, attack["ability.critMult"].number
    kinds = [kind_of(kind)] * (kind_of(kind) in DAMAGE_KINDS) + ["magic"] * bool(enhancement)
    critical = f"/{threat or 20}-20/x{multiplier or 2}"
    return " ".join((f"{parse_dice(formula).plus(bonus)}{critical}", *kinds))


def _modifier(actor: _Node, score: _Node) -> int:
    return modifier_of(actor[f"abilities.{score.text}.total"].number or None)
