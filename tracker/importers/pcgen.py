"""A character from PCGen's XML export."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree  # type: ignore[import-untyped]

from rules.model.base import SAVES, SCORES
from rules.refusal import Refusal
from tracker.importers.findings import Findings, copies, named_qualities, spell_list
from tracker.importers.headers import key_for
from tracker.importers.reading import NothingToRead, Reading
from tracker.sheets.phrases import PLAIN_SIGNS, split_list
from tracker.sheets.vocabulary import CASTING_CLASSES, WEAPON_TYPE_LETTERS

_PLACES = {
    "grapple": "attack/grapple/total",
    "max_dex": "armor_class/max_dex",
    "reach": "basics/reach/reach",
    "hp": "hit_points/points",
    "xp": "basics/experience/current",
    "size": "basics/size/long",
    "type": "basics/type",
    "init": "initiative/total",
    "ac": "armor_class/total",
    "touch": "armor_class/touch",
    "flat": "armor_class/flat",
    "heal": "skills/skill[name='Heal']/skill_mod",
    "pp": "class_features/psionics/total_pp",
}
_AC_PARTS = {"armor": "armor_bonus", "shield": "shield_bonus", "natural": "natural"}
_LEVELS = range(10)


def is_xml(text: str) -> bool:
    return bool(re.search(r"<character>|<document signature=", text[:1000]))


def is_save_file(text: str) -> bool:
    return text[:1000].lstrip().startswith("PCGVERSION:")


def refuse_save_file(_text: str) -> list[Reading]:
    raise Refusal(
        "this is a PCGen save file (.pcg), which holds choices but no totals. Export the "
        "character from PCGen as XML (base.xml.ftl) or as a stat block, and import that."
    )


def read_character(text: str) -> list[Reading]:
    character = _parsed(text)
    if "Hero Lab" in character.get("signature", ""):
        raise Refusal("this is Hero Lab's XML, which is not read. Import the .por portfolio.")
    if character.tag != "character" or character.find("basics") is None:
        raise NothingToRead("this XML is not a PCGen export: it has no <character> with <basics>.")
    name = _text(character, "basics/name")
    found = Findings()
    found.values |= {key: _text(character, path) for key, path in _PLACES.items()}
    if not found.values["hp"]:
        raise Refusal(f"{name[:80] or 'the character'} has no hit points in <hit_points>.")
    for take in (_take_figures, _take_career, _take_defences, _take_attacks, _take_spells):
        take(character, found)
    return [found.reading(name)]


def _parsed(text: str) -> Element:
    try:
        root: Element = ElementTree.fromstring(text.lstrip())
    except DefusedXmlException:
        raise Refusal("this XML declares entities, which are never expanded here.") from None
    except (ParseError, ValueError) as error:
        raise Refusal(f"this is not valid XML: {error}.") from None
    return root


def _text(element: Element, path: str) -> str:
    return " ".join(element.findtext(path, "").translate(PLAIN_SIGNS).split())


def _take_figures(character: Element, found: Findings) -> None:
    for path, total in (("abilities/ability", "score"), ("saving_throws/saving_throw", "total")):
        for entry in character.findall(path):
            name = _text(entry, "name/long") or _text(entry, "name/short")
            key = key_for(name) or key_for(_text(entry, "name/short"))
            if key in (*SCORES, *SAVES):
                found.values[key] = _text(entry, total).replace("*", "-")  # no score
            else:
                found.unread.append(f"{name} {_text(entry, total)}")
    found.values["bab"] = _text(character, "basics/bab").partition("/")[0]
    moves = character.findall("basics/move/move")
    speeds = {_text(move, "name").lower() or "walk": _text(move, "rate") for move in moves}
    found.values["speed"] = speeds.pop("walk", "") or next(iter(speeds.values()), "")
    found.keep("Speed", (f"{way} {rate}" for way, rate in speeds.items()))
    found.take_alignment(_text(character, "basics/alignment/short"))
    found.take_each("senses", split_list(_text(character, "basics/vision/all").lower()))
    domains = character.findall("domains/domain")
    found.take_each("domains", (_text(domain, "name") for domain in domains))
    found.take_checks(
        (_text(skill, "name"), _text(skill, "skill_mod"), bool(_text(skill, "ranks").strip("0.")))
        for skill in character.findall("skills/skill")
    )


def _take_career(character: Element, found: Findings) -> None:
    classes = character.findall("basics/classes/class")
    found.take_each("class", (_text(one, "name") + _text(one, "level") for one in classes), "/")
    if any(odd.startswith("class: ") for odd in found.unread):
        found.values["level"] = _text(character, "basics/classes/levels_total")
    ranks = (
        (_text(skill, "name").replace(",", ""), _text(skill, "ranks").partition(".")[0])
        for skill in character.findall("skills/skill")
    )
    found.take_each("skills", (f"{skill}:{count}" for skill, count in ranks if count.strip("0")))
    feats = (feat for feat in character.findall("feats/feat") if _text(feat, "hidden") != "T")
    found.take_each("feats", (_text(feat, "name") for feat in feats))
    rolls = (
        f"{_text(roll, 'level')}: hp {_text(roll, 'total')}"
        for roll in character.findall("hit_points/history/roll")
        if _text(roll, "total").isdecimal() and _text(roll, "level").strip("0").isdecimal()
    )
    found.take_each("record", rolls, "; ")


def _take_defences(character: Element, found: Findings) -> None:
    worn = ((kind, _text(character, f"armor_class/{tag}")) for kind, tag in _AC_PARTS.items())
    found.take_each("ac_parts", (f"{kind}:{bonus}" for kind, bonus in worn if bonus.strip("+0")))
    found.take_each("dr", split_list(_text(character, "hit_points/damage_reduction"), ";"))
    features = (*character.findall("special_abilities/ability"), *character.iter("ability_object"))
    names = [_text(feature, "name") for feature in features]
    named = named_qualities(names, found)
    for key in ("traits", "immune", "resist", "vulnerable"):
        found.take_each(key, split_list(named[key]))
    resistance = _text(character, "armor_class/spell_resistance")
    found.values["sr"] = resistance if resistance.strip("0") else named["sr"]
    found.values["fast_healing"] = named["fast_healing"]
    if named["regeneration"]:
        found.values["regeneration"] = named["regeneration"]
        found.unread.append("what overcomes its regeneration")
    # Objects of other types are PCGen's own bookkeeping.
    shown = (one for one in features if re.search("(?i)special|^$", _text(one, "type")))
    found.keep("Special qualities", (_text(feature, "name") for feature in shown))


def _take_attacks(character: Element, found: Findings) -> None:
    weapons = character.findall("weapons/weapon")
    attacks = [attack for weapon in weapons for attack in _weapon_attacks(weapon, found)]
    bonuses, damage = (_text(character, f"weapons/unarmed/{part}") for part in ("total", "damage"))
    if bonuses and damage and not any(attacks):
        attacks = [_attack("unarmed strike", bonuses, "melee", damage, found)]
    found.take_each("attacks", attacks, " or ")


def _weapon_attacks(weapon: Element, found: Findings) -> Iterator[str]:
    """Yields the weapon as it is held and, if it can be thrown, at its first range."""
    name, total = _text(weapon, "common/name/short"), _text(weapon, "common/to_hit/total_hit")
    grips = ["melee/w1_h1_p", "melee/w1_h2", "simple", "ranges/range"]
    if re.search("(?i)both|two", _text(weapon, "common/hand")):
        grips.insert(0, "melee/w1_h2")
    damages = (_text(weapon, f"{grip}/damage") for grip in grips)
    damage = next((text for text in damages if text[:1].isdecimal()), "")
    mode = "ranged" if "ranged" in _text(weapon, "common/category").lower() else "melee"
    yield _attack(name, total, mode, _hit(weapon, damage), found)
    if mode == "melee" and (thrown := _text(weapon, "ranges/range/to_hit")):
        hit = _hit(weapon, _text(weapon, "ranges/range/damage"))
        yield _attack(f"thrown {name}", thrown, "ranged", hit, found)


def _hit(weapon: Element, damage: str) -> str:
    threat = _text(weapon, "common/critical/range").partition("-")[0] or "20"
    multiplier = _text(weapon, "common/critical/multiplier").partition("/")[0] or "2"
    letters = re.fullmatch(r"[BPS/]*", _text(weapon, "common/type"))
    kinds = [
        kind for letter, kind in WEAPON_TYPE_LETTERS.items() if letters and letter in letters[0]
    ]
    critical = f"/{threat}-20/x{multiplier}" if f"{threat}{multiplier}".isdecimal() else ""
    # A double weapon gives each end's damage.
    return " ".join((damage.partition("/")[0] + critical, *kinds)) if damage else ""


def _attack(name: str, totals: str, mode: str, hit: str, found: Findings) -> str:
    bonuses = totals.partition(";")[0].replace(" ", "")  # The other hand's follow.
    if not re.fullmatch(r"[+-]?[0-9]{1,4}(?:/[+-]?[0-9]{1,4})*", bonuses):
        found.unread.append(f"attack: {name} {totals}")
        return ""
    return found.attack(name, [int(bonus) for bonus in bonuses.split("/")], mode, hit)


def _take_spells(character: Element, found: Findings) -> None:
    """Reads the first class that has slots, and keeps any other's spells as text."""
    lists = character.findall("spells/memorized_spells/spellbook/class")
    for caster in character.findall("spells/known_spells/class"):
        name = caster.get("spelllistclass", "")
        levels = caster.findall("level")[: len(_LEVELS)]
        casts = (re.findall(r"[0-9]{1,4}", level.get("cast", "")) for level in levels)
        slots = [sum(map(int, parts)) for parts in casts]  # `4+1` counts a domain slot
        own = (_spells(one) for one in lists if one.get("spelllistclass", "") == name)
        prepared = next(filter(None, own), {})
        if "slots" in found.values:
            found.keep(f"{name} spells", [spell_list(prepared or _spells(caster))])
            continue
        found.take_spells(slots, prepared)
        if CASTING_CLASSES.get(name.lower(), ("prepared",))[0] != "prepared":
            found.keep("Spells known", [spell_list(_spells(caster))])
    innate = character.findall("spells/spells_innate//spell")
    found.keep("Spell-like abilities", (_text(spell, "name") for spell in innate))


def _spells(caster: Element) -> dict[int, list[str]]:
    spells: dict[int, list[str]] = {}
    for level in _LEVELS:
        for spell in caster.findall(f"level[@number='{level}']/spell"):
            times = _text(spell, "times_memorized")[:3]
            names = copies(_text(spell, "name"), int(times) if times.isdecimal() else 1)
            spells.setdefault(level, []).extend(names)
    return spells
