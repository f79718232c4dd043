"""The characters of Hero Lab's XML export, with their minions."""

import re
from functools import partial

from rules.model.base import SAVES, SCORES
from rules.refusal import Refusal
from tracker.importers.characters import Character, Spell, total, weapon_hit
from tracker.importers.headers import key_for
from tracker.importers.hero_lab_buffs import doubts_about, passing_in, without_passing
from tracker.importers.reading import Reading, Results, attempts
from tracker.importers.xml_data import Xml
from tracker.sheets.phrases import first_group

_KEYS = {
    "hp": "health/@hitpoints",
    "race": "race/@name",
    "cr": "substring-after(challengerating/@text, 'CR ')",
    "xp": "xp/@total",
    "size": "size/@name",
    "reach": "size/reach/@value",
    "type": "types/type/@name",
    "init": "initiative/@total",
    "speed": "movement/speed/@value",
    "bab": "substring-before(concat(attack/@baseattack, '/'), '/')",
    "ac": "armorclass/@ac",
    "touch": "armorclass/@touch",
    "flat": "armorclass/@flatfooted",
    "max_dex": "penalties/penalty[@name = 'Max Dex Bonus']/@value[. >= 0 and . < 100]",
}
# Each of these holds `special` elements, whose short names are as a stat block prints them.
_SPECIALS = {
    "Senses": "senses",
    "Aura": "auras",
    "DR": "damagereduction",
    "Immune": "immunities",
    "Resist": "resistances",
    "Weaknesses": "weaknesses",
    "Special Attacks": "attack",
    "Special Qualities": "*[self::health or self::defensive or self::otherspecials]",
}
_AC_PARTS = ("armor", "shield", "natural", "deflect")
_COUNT = r" ?\(?\bx(\d)\b\)?"  # as in `Claw x2` and `Bless (x2)`
_SUPPLY = r" \(x?\d+\)$"  # as in `Dagger (2)`, which repeats the quantity


def read_export(document: Xml) -> Results:
    characters = document.each("/document/public//character")
    return attempts(characters, _read, lambda one: one["@name"][:80] or "a character")


def _read(character: Xml) -> Reading:
    found = Character(character["@name"], party=character["@role"] != "npc")
    found.take_all({key: character[path] for key, path in _KEYS.items()})
    for entry in character.each("attributes/attribute"):
        score = entry["attrvalue[@text = '-']/@text"] or entry["attrvalue/@modified"]
        if (key := key_for(entry["@name"])) in SCORES:
            found.take(key, score)
    for entry in character.each("saves/save"):
        if (key := key_for(entry["@abbr"] or entry["@name"])) not in SAVES:
            raise Refusal("its saves are not those of 3.5 or Pathfinder 1.")
        found.take(key, entry["@save"])
    found.take_ac_parts(character[f"armorclass/@from{part}"] for part in _AC_PARTS)
    found.take_each("subtypes", character.texts("subtypes/subtype", "@name"))
    found.take_classes((one["@name"], one["@level"]) for one in character.each("classes/class"))
    found.take_each("feats", character.texts("feats/feat", "@name"))
    for skill in character.each("skills/skill"):
        found.take_skill(skill["@name"], skill["@value"], skill["@ranks"])
    found.take_gear(
        f"{one['@quantity']} {re.sub(_SUPPLY, '', one['@name'])}"
        for one in character.each("gear/item | magicitems/item")
    )
    found.keep("Race", [character["race/@name"]])
    found.print("Hit Dice", [character["health/@hitdice"].rpartition("; ")[2]])
    found.print("Alignment", [character["alignment/@name"]])
    _take_specials(character, found)
    _take_attacks(character, found)
    _take_spells(character, found)
    if found.party:
        found.unread += doubts_about(character)
    passing = passing_in(character)
    found.keep(
        "Passing in Hero Lab, left out", (f"{gain:+} {key}" for key, gain in passing.items())
    )
    return found.read(partial(without_passing, passing))


def _take_specials(character: Xml, found: Character) -> None:
    for label, path in _SPECIALS.items():
        specials = character.each(f"{path}/special")
        names = (one["@shortname"] or one["@name"] for one in specials)
        found.print(label, (re.sub(r"(?i)^spells (?=\d)", "SR ", name) for name in names))
        for one in () if found.party else specials:  # A character's are the rules' to run.
            found.describe(one["@name"], one["description"])
    for name in character.texts("spelllike/special", "@name"):
        often, dc = first_group(r"(?i)(\d+/\w+|constant)", name), first_group(r"DC (\d+)", name)
        found.print_spell_like(name.partition(" (")[0], often, "", dc)


def _take_attacks(character: Xml, found: Character) -> None:
    for weapon in character.each("melee/weapon | ranged/weapon"):
        hit = weapon_hit(weapon["@damage"], weapon["@crit"], weapon["@typetext"])
        totals = weapon["rangedattack[../parent::ranged]/@attack"] or weapon["@attack"]
        count = total(first_group(_COUNT, f"{weapon['@name']} {totals}")) or 1
        totals = "/".join([re.sub(_COUNT, "", totals)] * count)
        found.take_attack(re.sub(_COUNT, "", weapon["@name"]), totals, weapon["name(..)"], hit)


def _take_spells(character: Xml, found: Character) -> None:
    for caster in character.each("spellclasses/spellclass[position() <= 20]"):
        name = caster["@name"].partition(" (")[0]
        casts = {total(one["@level"]): total(one["@maxcasts"]) for one in caster.each("spelllevel")}
        spontaneous = caster["@spells"].lower() == "spontaneous"
        listed = character.each("spellsknown/spell" if spontaneous else "spellsmemorized/spell")
        spells = [_spell(one) for one in listed if one["@class"].partition(" (")[0] in (name, "")]
        slots = [casts.get(level, 0) for level in range(10)]
        found.take_spells(name, slots, spells, spontaneous=spontaneous)


def _spell(spell: Xml) -> Spell:
    times = total(first_group(_COUNT, spell["@name"]) or spell["@castsleft"]) or 1
    return Spell(total(spell["@level"]), re.sub(_COUNT, "", spell["@name"]), times, spell["@dc"])
