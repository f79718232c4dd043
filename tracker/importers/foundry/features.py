"""An actor's feats, qualities and special attacks."""

from itertools import filterfalse

from tracker.importers.characters import Character, total
from tracker.importers.foundry.attacks import is_rolled
from tracker.importers.foundry.items import Actor
from tracker.importers.json_data import Node
from tracker.importers.statblocks.labels import ABILITY_TITLE
from tracker.importers.statblocks.markup import plain_lines
from tracker.sheets.phrases import first_group

_AREAS = {"cone": "cone, ", "circle": "burst, ", "ray": "line, "}


def take_features(actor: Actor, found: Character) -> None:
    for item in (*actor.items_of("feat"), *filterfalse(is_rolled, actor.items_of("attack"))):
        name, kind = item["name"].text, item.system["featType"].text
        if kind == "feat":
            found.take("feats", name)
            continue
        found.print(
            "Special Qualities" if item["type"].text == "feat" else "Special Attacks", [name]
        )
        if kind != "classFeat":  # The rules run those.
            found.describe(f"{name} ({item.system['abilityType'].text})", _words(item.system))
    # A compendium's monster has its page among its notes.
    page = (line.text for line in plain_lines(actor.system["details.notes.value"].text))
    found.paragraphs += filter(ABILITY_TITLE.match, page)


def _words(item: Node) -> str:
    """Returns an ability's description. If that has no DC, the figures that Foundry rolls lead."""
    text = " ".join(line.text for line in plain_lines(item["description.value"].text))
    save, dc = f"{item['save.type'].text} {item['save.description'].text}".lower(), item["save.dc"]
    kind, result = first_group("(fort|ref|will)", save), first_group("(half|negates)", save)
    parts = [f"{part[0].text} {part[1].text} damage" for part in item["damage.parts"].children]
    if "DC" in text or not (kind and result and total(dc.text) and parts):
        return text
    per, area = item["uses.per"].text, _AREAS.get(item["measureTemplate.type"].text, "")
    uses = f"{item['uses.max'].text}/{per}, " if per in ("day", "week") else ""
    return f"{uses}{area}{' plus '.join(parts)}, {kind} DC {dc.text} {result}. {text}"
