"""An export's actors, each read into a sheet."""

import json
import re

from rules.model.base import SAVES, SCORES
from rules.refusal import Refusal
from tracker.importers.findings import Findings
from tracker.importers.foundry.attacks import take_attacks
from tracker.importers.foundry.defences import take_defences
from tracker.importers.foundry.nodes import SIZE_CODES, Actor, Node, words_of
from tracker.importers.foundry.skills import take_skills
from tracker.importers.foundry.spells import take_spells
from tracker.importers.reading import NothingToRead, Reading, check_total
from tracker.sheets.phrases import split_list
from tracker.sheets.vocabulary import SIZES, TYPES

_SIZES = dict(zip(SIZE_CODES, SIZES, strict=True))
_PLACES: dict[str, str] = {
    "hp": "attributes.hp.max",
    "level": "attributes.hd.total",
    "init": "attributes.init.total",
    "speed": "attributes.speed.land.total",
    "ac": "attributes.ac.normal.total",
    "touch": "attributes.ac.touch.total",
    "flat": "attributes.ac.flatFooted.total",
    "bab": "attributes.bab.total",
    "grapple": "attributes.cmb.total",
    "max_dex": "attributes.maxDexBonus",
    "heal": "skills.hea.mod",
    **{save: f"attributes.savingThrows.{save}.total" for save in SAVES},
    **{score: f"abilities.{score}.total" for score in SCORES},
}
_SYSTEM_NAMES = ("flags.exportSource.system", "_stats.exportSource.systemId", "_stats.systemId")
_D35E_MARKS = ("attributes.bab", "attributes.savingThrows", "attributes.ac.normal")
_MOST_ATTACKS = 200
_OTHER_SPEEDS = ("fly", "swim", "climb", "burrow")


def is_json(text: str) -> bool:
    return bool(re.match(r"\s*+(?:\[\s*+)?\{\s*+\"", text))


def read_actors(text: str) -> list[Reading | Refusal]:
    try:
        parsed = json.loads(text)
    except RecursionError:
        raise Refusal("this is not valid JSON: it is nested too deeply.") from None
    except ValueError as error:
        raise Refusal(f"this is not valid JSON: {error}.") from None
    documents = Node(parsed if isinstance(parsed, list) else [parsed]).children
    if not any(map(_is_actor, documents)):
        raise NothingToRead("this JSON is not a Foundry D35E actor: it has no system.attributes.")
    check_total(len(documents))
    return [_result(document) for document in documents]


def _is_actor(document: Node) -> bool:
    has_items = "items" in document.keys and bool(document.system)
    return bool(document.system["attributes"]) or has_items


def _result(document: Node) -> Reading | Refusal:
    name = document["name"].text
    try:
        _check_system(document)
        return _read_actor(name, Actor(document))
    except Refusal as refusal:
        return Refusal(f"{name[:80] or 'an actor'}: {refusal}")


def _check_system(document: Node) -> None:
    system = next(filter(None, (document[path].text for path in _SYSTEM_NAMES)), "")
    if system.lower() in ("", "d35e") and any(document.system[mark] for mark in _D35E_MARKS):
        return
    other = f"Foundry's {system[:40]} system" if system.lower() not in ("", "d35e") else ""
    raise Refusal(
        f"this is an actor of {other or 'another Foundry system'}, and only D35E actors are read. "
        "If it is a 3.5 or Pathfinder 1 creature, paste its stat block as text."
    )


def _read_actor(name: str, actor: Actor) -> Reading:
    if len(actor.items_of("attack")) > _MOST_ATTACKS:
        raise Refusal(f"it has more than {_MOST_ATTACKS} attacks. Remove some before you export.")
    found = Findings()
    _take_figures(actor, found)
    _take_nature(actor, found)
    take_defences(actor, found, _take_career(actor, found))
    take_skills(actor, found)
    take_attacks(actor, found)
    take_spells(actor, found)
    _note_passing_states(actor, found)
    return found.reading(name, party=not actor.is_npc)


def _take_figures(actor: Actor, found: Findings) -> None:
    values = {key: actor.system[path].text for key, path in _PLACES.items()}
    if not values["hp"]:
        raise Refusal("there are no hit points at attributes.hp.max.")
    values |= {score: "-" for score in SCORES if values[score] == "0"}
    if values["level"] == "0":
        del values["level"]
    if not actor.is_npc:  # An NPC's is what it is worth.
        values["xp"] = actor.system["details.xp.value"].text
    found.values |= values
    speeds = ((way, actor.system[f"attributes.speed.{way}.total"].number) for way in _OTHER_SPEEDS)
    found.keep("Speed", (f"{way} {feet} ft." for way, feet in speeds if feet))


def _take_nature(actor: Actor, found: Findings) -> None:
    rating = actor.system["details.cr"].text
    if fraction := re.fullmatch(r"0\.\d*[1-9]\d*", rating[:6]):
        rating = f"1/{round(1 / float(fraction[0]))}"
    size = actor.size_code
    racial = [item for item in actor.items_of("class") if item.system["classType"].text == "racial"]
    kinds = [actor.system["attributes.creatureType"].text]
    kinds += (item["name"].text for item in racial if item["name"].text.lower() in TYPES)
    kind = words_of(next(filter(None, kinds), ""))
    found.values |= {"size": _SIZES.get(size, size), "type": kind, "cr": rating}
    found.take_alignment(actor.system["details.alignment"].text)
    senses = actor.system["attributes.senses"]
    ranges = (
        f"{sense} {senses[sense].number} ft." for sense in senses.keys if senses[sense].number
    )
    typed = split_list(actor.system["traits.senses"].text.lower())
    # Skills that are typed among the senses have their totals elsewhere.
    found.take_each(
        "senses", (*(each for each in typed if not re.search(r"[+-]\d", each)), *ranges)
    )
    rows = (row for race in actor.items_of("race") for row in race.system["subTypes"].children)
    found.take_each("subtypes", (row.text or row[0].text for row in rows))


def _take_career(actor: Actor, found: Findings) -> list[str]:
    """Returns the names of its class features and special qualities."""
    classes = (
        f"{item['name'].text}{item.system['levels'].text}"
        for item in actor.items_of("class")
        if item.system["classType"].text not in ("racial", "minion", "template")
        and item.system["levels"].text not in ("", "0")
    )
    found.take_each("class", classes, "/")
    feats = [(item["name"].text, item.system["featType"].text) for item in actor.items_of("feat")]
    found.take_each("feats", (name for name, kind in feats if kind == "feat"))
    features = [name for name, kind in feats if kind != "feat"]
    found.keep("Special qualities", features)
    return features


def _note_passing_states(actor: Actor, found: Findings) -> None:
    """Notes the buffs and conditions that Foundry has counted into its totals."""
    states = [item["name"].text for item in actor.active_items if item["type"].text == "buff"]
    conditions = actor.system["attributes.conditions"]
    states += (name for name in conditions.keys if conditions[name])
    if levels := actor.system["attributes.energyDrain"].number:
        states.append(f"negative levels ({levels})")
    states += (
        f"{s.title()} damage" for s in SCORES if actor.system[f"abilities.{s}.damage"].number
    )
    found.keep("Counted into these figures in Foundry", states)
