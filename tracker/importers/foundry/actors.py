"""An export's actors, each read into a sheet."""

import re
from functools import partial

from rules.model.base import SAVES, SCORES
from rules.refusal import Refusal
from rules.srd.natures import ALIGNMENTS
from tracker.importers.characters import Character, total, without_gains
from tracker.importers.foundry.attacks import take_attacks
from tracker.importers.foundry.buffs import take_passing_out
from tracker.importers.foundry.defences import take_defences
from tracker.importers.foundry.features import take_features
from tracker.importers.foundry.items import Actor, words_of
from tracker.importers.foundry.skills import take_skills
from tracker.importers.foundry.spells import take_spells
from tracker.importers.json_data import Node
from tracker.importers.reading import Reading, Results, attempts
from tracker.sheets.phrases import first_group, split_list
from tracker.sheets.vocabulary import SUBTYPES, TYPES

_PLACES: dict[str, str] = {
    "hp": "attributes.hp.max",
    "level": "attributes.hd.total",
    "init": "attributes.init.total",
    "speed": "attributes.speed.land.total",
    "ac": "attributes.ac.normal.total",
    "touch": "attributes.ac.touch.total",
    "flat": "attributes.ac.flatFooted.total",
    "bab": "attributes.bab.total",
    "grapple": "attributes.cmb.total",  # D35E has the grapple bonus under Pathfinder's name.
    "max_dex": "attributes.maxDexBonus",
    **{save: f"attributes.savingThrows.{save}.total" for save in SAVES},
    **{score: f"abilities.{score}.total" for score in SCORES},
}
_SYSTEM_NAMES = ("flags.exportSource.system", "_stats.exportSource.systemId", "_stats.systemId")
_D35E_MARKS = ("attributes.bab", "attributes.savingThrows", "attributes.ac.normal")
_MOST_ATTACKS = 200
_OTHER_SPEEDS = ("fly", "swim", "climb", "burrow")


def read_export(document: Node) -> Results:
    listed = [document] if document.keys else document.children
    if any(one.system["attributes"] or (one.system and "items" in one.keys) for one in listed):
        return attempts(listed, _read, lambda one: one["name"].text[:80] or "an actor")
    return []


def _read(document: Node) -> Reading:
    document.odd.clear()
    system = next(filter(None, (document[path].text for path in _SYSTEM_NAMES)), "d35e")
    if system.lower() != "d35e" or not any(document.system[mark] for mark in _D35E_MARKS):
        other = "another Foundry" if system.lower() == "d35e" else f"Foundry's {system[:40]}"
        raise Refusal(
            f"this is an actor of {other} system, and only D35E actors are read. "
            "If it is a 3.5 or Pathfinder 1 creature, paste its stat block as text."
        )
    actor = Actor(document)
    if len(actor.items_of("attack")) > _MOST_ATTACKS:
        raise Refusal(f"it has more than {_MOST_ATTACKS} attacks. Remove some before you export.")
    found = Character(document["name"].text, party=not actor.is_npc)
    raised = take_passing_out(actor)
    _take_figures(actor, found)
    _take_nature(actor, found)
    for take in (take_features, take_skills, take_defences, take_attacks, take_spells):
        take(actor, found)
    carried = (item for item in actor.lasting_items if item["type"].text in ("equipment", "weapon"))
    found.take_gear(item["name"].text for item in carried)
    found.keep("Buffs in Foundry, left out", (buff["name"].text for buff in actor.buffs))
    found.keep("Conditions in Foundry, left out", actor.conditions)
    found.unread += document.odd
    return found.read(partial(without_gains, raised))


def _take_figures(actor: Actor, found: Character) -> None:
    values = {key: actor.system[path].figure for key, path in _PLACES.items()}
    if not values["hp"]:
        raise Refusal("there are no hit points at attributes.hp.max.")
    values |= {score: "-" for score in SCORES if values[score] == "0"}
    found.take_all(values | {"level": values["level"].lstrip("0"), "size": actor.size_name})
    if not actor.is_npc:  # An NPC's is what it is worth.
        found.take("xp", actor.system["details.xp.value"].text)
    found.take("cr", actor.system["details.cr"].text)
    speeds = ((way, actor.system[f"attributes.speed.{way}.total"].number) for way in _OTHER_SPEEDS)
    found.keep("Speed", (f"{way} {feet} ft." for way, feet in speeds if feet))


def _take_nature(actor: Actor, found: Character) -> None:
    classes = [(item["name"].text, item.system) for item in actor.items_of("class")]
    found.take_classes(
        (name, one["levels"].text)
        for name, one in classes
        if one["classType"].text not in ("racial", "minion", "template") and one["levels"].number
    )
    described = actor.system["details.type"].text.lower()
    racial = (name for name, one in classes if one["classType"].text == "racial")
    # A new actor is a humanoid until someone says otherwise.
    stated = words_of(actor.system["attributes.creatureType"].text)
    told = ", ".join((stated.removeprefix("humanoid"), *racial, described, stated)).lower()
    found.take("type", first_group(rf"\b({'|'.join(TYPES)})\b", told) or stated)
    marks = (name for item in actor.items if "subtype" in (name := item["name"].text.lower()))
    words = re.findall(r"[a-z]+", " ".join((described, *marks)))
    found.take_each("subtypes", (word for word in words if word in (*SUBTYPES, *ALIGNMENTS)))
    if actor.system["traits.incorporeal"] or actor.system["attributes.conditions.incorporeal"]:
        found.take("subtypes", "incorporeal")
    for race in actor.items_of("race"):
        rows = race.system["subTypes"].children
        found.take_each("subtypes", ((row.text or row[0].text).lower() for row in rows))
        found.take_race(race["name"].text)
    found.print("Alignment", [actor.system["details.alignment"].text])
    senses = actor.system["attributes.senses"]
    ranges = (f"{kind} {senses[kind].text} ft." for kind in senses.keys if total(senses[kind].text))
    # Skills that are typed among the senses have their totals elsewhere.
    typed = re.sub(r"[^,;]{1,40}[+-]\d+", "", actor.system["traits.senses"].text)
    found.print(
        "Senses", (*split_list(typed), *ranges, "low-light vision" * bool(senses["lowLight"]))
    )
