"""A character from PCGen's XML export."""

import re
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree  # type: ignore[import-untyped]

from rules.model.base import SAVES, SCORES
from rules.refusal import Refusal
from tracker.importers.reading import NothingToRead, Reading, character_reading
from tracker.importers.statblocks.qualities import qualities_in

_PLACES = {
    "hp": "hit_points/points",
    "dr": "hit_points/damage_reduction",
    "xp": "basics/experience/current",
    "size": "basics/size/long",
    "type": "basics/type",
    "speed": "basics/move/move/rate",
    "init": "initiative/total",
    "ac": "armor_class/total",
    "touch": "armor_class/touch",
    "flat": "armor_class/flat",
    "heal": "skills/skill[name='Heal']/skill_mod",
    "pp": "class_features/psionics/total_pp",
}
_AC_PARTS = {"armor": "armor_bonus", "shield": "shield_bonus", "natural": "natural"}


def is_xml(text: str) -> bool:
    return bool(re.search(r"<character>", text[:1000]))


def read_character(text: str) -> list[Reading]:
    character = _parsed(text)
    if character.tag != "character" or character.find("basics") is None:
        raise NothingToRead("this XML is not a PCGen export: it has no <character> with <basics>.")
    name = _text(character, "basics/name")
    values = {key: _text(character, path) for key, path in _PLACES.items()}
    if not values["hp"]:
        raise Refusal(f"{name[:80] or 'the character'} has no hit points in <hit_points>.")
    values |= _rolls(character) | _career(character) | _magic(character)
    worn = ((kind, _text(character, f"armor_class/{tag}")) for kind, tag in _AC_PARTS.items())
    values["ac_parts"] = ", ".join(f"{kind}:{n}" for kind, n in worn if n.strip("0").isdecimal())
    values["attacks"] = " or ".join(filter(None, map(_attack, character.findall("weapons/weapon"))))
    values["attacks"] = values["attacks"] or _unarmed(character)
    return [character_reading(name, values)]


def _parsed(text: str) -> Element:
    try:
        root: Element = ElementTree.fromstring(text.lstrip())
    except DefusedXmlException:
        raise Refusal("this XML declares entities, which are never expanded here.") from None
    except (ParseError, ValueError) as error:
        raise Refusal(f"this is not valid XML: {error}.") from None
    return root


def _text(element: Element, path: str) -> str:
    return element.findtext(path, "").strip()


def _rolls(character: Element) -> dict[str, str]:
    """Scores, saves and base attack. PCGen prints an asterisk for no score."""
    totals = {
        _text(entry, "name/short").lower(): _text(entry, total).replace("*", "-")
        for path, total in (("abilities/ability", "score"), ("saving_throws/saving_throw", "total"))
        for entry in character.findall(path)
    }
    values = {key: totals.get(key, "") for key in (*SCORES, *SAVES)}
    return values | {"bab": _text(character, "basics/bab").partition("/")[0]}


def _career(character: Element) -> dict[str, str]:
    classes = (
        _text(taken, "name") + _text(taken, "level")
        for taken in character.findall("basics/classes/class")
    )
    ranks = (
        (_text(skill, "name"), _text(skill, "ranks").partition(".")[0])
        for skill in character.findall("skills/skill")
    )
    rolls = (
        f"{_text(roll, 'level')}: hp {_text(roll, 'total')}"
        for roll in character.findall("hit_points/history/roll")
        if _text(roll, "total").isdecimal() and _text(roll, "level").strip("0").isdecimal()
    )
    features = (*character.findall("special_abilities/ability"), *character.iter("ability_object"))
    qualities = qualities_in("; ".join(_text(feature, "name") for feature in features), "", "")
    return {
        "class": "/".join(classes),
        "skills": ", ".join(f"{skill}:{count}" for skill, count in ranks if count.strip("0")),
        "feats": ", ".join(_text(feat, "name") for feat in character.findall("feats/feat")),
        "record": "; ".join(rolls),
        **{key: qualities[key] for key in ("traits", "immune", "resist")},
    }


def _magic(character: Element) -> dict[str, str]:
    for caster in character.findall("spells/known_spells/class"):
        slots = "/".join(level.get("cast", "0") for level in caster.findall("level")[:10])
        if slots.strip("0/"):
            return {"slots": re.sub(r"(?:/0)+$", "", slots[:100])}
    return {}


def _attack(weapon: Element) -> str:
    bonuses = _text(weapon, "common/to_hit/total_hit")
    damage = next((found.text for found in weapon.iter("damage") if "d" in (found.text or "")), "")
    if not bonuses.startswith(("+", "-")):
        return ""
    name = _text(weapon, "common/name/short").replace(",", "")
    mode = "ranged" if "ranged" in _text(weapon, "common/category").lower() else "melee"
    threat = _text(weapon, "common/critical/range").partition("-")[0] or "20"
    multiplier = _text(weapon, "common/critical/multiplier").partition("/")[0] or "2"
    hit = f" ({damage}/{threat}-20/x{multiplier})" if damage else ""
    return f"{name} {bonuses.partition(';')[0]} {mode}{hit}"


def _unarmed(character: Element) -> str:
    bonuses, damage = (_text(character, f"weapons/unarmed/{part}") for part in ("total", "damage"))
    return f"unarmed strike {bonuses} melee ({damage})" if bonuses and damage else ""
