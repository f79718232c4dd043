"""A character from PCGen's XML export."""

import re

from rules.model.base import SAVES, SCORES
from rules.refusal import Refusal
from tracker.importers.characters import Character, Spell, total, weapon_hit
from tracker.importers.headers import key_for
from tracker.importers.reading import Reading, Results, attempts
from tracker.importers.xml_data import Xml
from tracker.sheets.vocabulary import CASTING_CLASSES

_KEYS = {
    "hp": "hit_points/points",
    "race": "basics/race",
    "xp": "basics/experience/current",
    "size": "basics/size/long",
    "type": "basics/type",
    "reach": "basics/reach/reach",
    "init": "initiative/total",
    "bab": "substring-before(concat(basics/bab, '/'), '/')",
    "grapple": "attack/grapple/total",
    "ac": "armor_class/total",
    "touch": "armor_class/touch",
    "flat": "armor_class/flat",
    "max_dex": "armor_class/max_dex",
    "sr": "armor_class/spell_resistance[. != '0']",
    "pp": "class_features/psionics/total_pp",
}
_LINES = {
    "Alignment": "basics/alignment/short",
    "Senses": "basics/vision/all",
    "DR": "hit_points/damage_reduction",
    # Objects of other types are PCGen's own bookkeeping.
    "Special Qualities": "special_abilities/ability/name | .//ability_object"
    "[not(string(type)) or contains(translate(type, 'SPECIAL', 'special'), 'special')]/name",
}
_AC_PARTS = ("armor_bonus", "shield_bonus", "natural")


def refuse_save_file(_text: str) -> Results:
    raise Refusal(
        "this is a PCGen save file (.pcg), which holds choices but no totals. Export the "
        "character from PCGen as XML (base.xml.ftl) or as a stat block, and import that."
    )


def read_export(document: Xml) -> Results:
    characters = document.each("/character[basics]")
    return attempts(characters, _read, lambda one: one["basics/name"][:80] or "the character")


def _read(character: Xml) -> Reading:
    found = Character(character["basics/name"])
    found.take_all({key: character[path] for key, path in _KEYS.items()})
    if "hp" not in found.values:
        raise Refusal("there are no hit points in <hit_points>.")
    for label, path in _LINES.items():
        found.print(label, character.texts(path))
    for entry in character.each("abilities/ability | saving_throws/saving_throw"):
        name = entry["name/long"] or entry["name/short"]
        figure = entry["score | total"].replace("*", "-")  # no score
        if (key := key_for(name) or key_for(entry["name/short"])) in (*SCORES, *SAVES):
            found.take(key, figure)
        else:
            found.unread.append(f"{name} {figure}")
    moves = sorted(character.each("basics/move/move"), key=lambda move: move["name"] != "Walk")
    found.print("Speed", (f"{move['name'].lower()} {move['rate']}" for move in moves))
    found.take_ac_parts(character[f"armor_class/{part}"] for part in _AC_PARTS)
    found.take_gear(f"{one['quantity']} {one['name']}" for one in character.each("equipment/item"))
    _take_career(character, found)
    _take_attacks(character, found)
    _take_spells(character, found)
    return found.read()


def _take_career(character: Xml, found: Character) -> None:
    found.keep("Race", [character["basics/race"]])
    found.take_classes(
        (one["name"], one["level"]) for one in character.each("basics/classes/class")
    )
    if "class" not in found.values:
        found.take("level", character["basics/classes/levels_total[. != '0']"])
    for skill in character.each("skills/skill"):
        found.take_skill(skill["name"], skill["skill_mod"], skill["ranks"])
    found.take_each("feats", character.texts("feats/feat[not(hidden = 'T')]/name"))
    found.take_each("domains", character.texts("domains/domain/name"))
    rolls = character.each("hit_points/history/roll[level > 0 and total >= 0]")
    found.take_each("record", (f"{roll['level']}: hp {roll['total']}" for roll in rolls))


def _take_attacks(character: Xml, found: Character) -> None:
    """Takes each weapon as it is held and, if it can be thrown, at its first range."""
    for weapon in character.each("weapons/weapon"):
        name = weapon["common/name/short"]
        critical = weapon["concat(common/critical/range, '/x', common/critical/multiplier)"]
        boxes = critical, weapon["common/type"]
        grips = ["melee/w1_h2"] if re.search("(?i)both|two", weapon["common/hand"]) else []
        grips += ("melee/w1_h1_p", "melee/w1_h2", "simple", "ranges/range")
        damages = (weapon[f"{grip}/damage"] for grip in grips)
        hit = weapon_hit(next((text for text in damages if text[:1].isdecimal()), ""), *boxes)
        mode = "ranged" if "ranged" in weapon["common/category"].lower() else "melee"
        found.take_attack(name, weapon["common/to_hit/total_hit"], mode, hit)
        if mode == "melee" and (thrown := weapon["ranges/range/to_hit"]):
            hit = weapon_hit(weapon["ranges/range/damage"], *boxes)
            found.take_attack(f"thrown {name}", thrown, "ranged", hit)
    bonuses, damage = character["weapons/unarmed/total"], character["weapons/unarmed/damage"]
    if bonuses and damage and "attacks" not in found.values:
        found.take_attack("unarmed strike", bonuses, "melee", damage)


def _take_spells(character: Xml, found: Character) -> None:
    books = character.each("spells/memorized_spells/spellbook/class")
    for caster in character.each("spells/known_spells/class[position() <= 20]"):
        name = caster["@spelllistclass"]
        own = (_spells(book) for book in books if book["@spelllistclass"] == name)
        slots = [*map(total, caster.texts("level[position() <= 10]", "@cast"))]
        spontaneous = CASTING_CLASSES.get(name.lower(), ("",))[0] == "spontaneous"
        spells = _spells(caster) if spontaneous else next(filter(None, own), [])
        found.take_spells(name, slots, spells, spontaneous=spontaneous)
    for spell in character.each("spells/spells_innate//spell"):
        uses = total(spell["times_memorized"])
        often = f"{uses}/{spell['times_unit'].lower() or 'day'}" if uses else ""
        found.print_spell_like(spell["name"], often, spell["casterlevel"], spell["dc[. > 0]"])


def _spells(caster: Xml) -> list[Spell]:
    return [
        Spell(total(s["../@number"]), s["name"], total(s["times_memorized"]) or 1, s["dc[. > 0]"])
        for s in caster.each("level/spell")
    ]
