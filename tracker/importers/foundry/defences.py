"""An actor's defences: its own, those of its items, and those typed as text."""

from collections.abc import Iterator

from tracker.importers.characters import Character
from tracker.importers.foundry.formulas import OddFormula, number_of
from tracker.importers.foundry.items import Actor, words_of
from tracker.importers.json_data import Node
from tracker.sheets.phrases import split_list
from tracker.sheets.vocabulary import kind_of

# An item holds in a list, in this order, what the actor holds by these names.
_COLUMNS = {
    "damageReduction": ("value", "uid", "immunity"),
    "resistances": ("value", "uid", "immunity", "vulnerable", "half"),
}
_OWN_PLACES = {"damageReduction": "damageReduction.types", "resistances": "energyResistance"}


def take_defences(actor: Actor, found: Character) -> None:
    traits = actor.system["traits"]
    reductions, resistances = (list(_entries(actor, table)) for table in _COLUMNS)
    for entry, _ in reductions:
        if entry["immunity"]:
            found.unread.append(f"immunity to weapons that are not {_kind(entry['uid'])}")
    either = {_kind(entry["uid"]) for entry, _ in reductions if entry["or"]}
    found.take_each("dr", _reductions(_highest(actor, reductions, found), either))
    found.take_each("dr", split_list(traits["dr"].text.lower().replace("dr ", ""), r"[;,](?= ?\d)"))
    found.take_each("resist", split_list(traits["eres"].text))  # Of two, the later stands.
    found.take_each("resist", (f"{k}:{n}" for k, n in _highest(actor, resistances, found).items()))
    for key, switch in (("immune", "immunity"), ("vulnerable", "vulnerable")):
        found.take_each(key, (_kind(entry["uid"]) for entry, _ in resistances if entry[switch]))
    found.unread += (f"half damage from {_kind(e['uid'])}" for e, _ in resistances if e["half"])
    for key, trait in (("immune", "di"), ("immune", "ci"), ("vulnerable", "dv")):
        found.take_each(key, map(_kind, traits[trait]["value"].children))
        found.take_each(key, split_list(traits[trait]["custom"].text))
    found.keep("Resists", [traits["cres"].text])
    found.take("sr", actor.system["attributes.sr.total"].figure.lstrip("0"))
    found.take("fast_healing", traits["fastHealing"].figure.lstrip("0"))
    if amount := traits["regen"].number:
        lethal = (
            _kind(entry["uid"]) for entry, _ in (*reductions, *resistances) if entry["lethal"]
        )
        found.take("regeneration", f"{amount}/{', '.join(lethal)}")


def _entries(actor: Actor, table: str) -> Iterator[tuple[Node, Node]]:
    """Yields each entry of a table, with the item whose figures its formula may use."""
    for place in (actor.system, actor.system["attributes"]):
        yield from ((entry, Node(None)) for entry in place[_OWN_PLACES[table]].children)
        yield Node({"uid": "any", "value": place[table]["any"].text}), Node(None)
    for item in actor.lasting_items:
        for holder in (item, *item.system["enhancements.items"].children):
            for row in holder.system[table].children:
                cells = (cell.text or bool(cell) for cell in row.children)
                yield Node(dict(zip(_COLUMNS[table], cells, strict=False))), holder.system


def _highest(actor: Actor, entries: list[tuple[Node, Node]], found: Character) -> dict[str, int]:
    """Returns the amounts by kind. Like ones don't add up."""
    amounts: dict[str, int] = {}
    for entry, item in entries:
        kind = _kind(entry["uid"])
        try:
            if kind and (amount := number_of(entry["value"], actor, item)) > amounts.get(kind, 0):
                amounts[kind] = amount
        except OddFormula as formula:
            found.unread.append(f"a defence ({kind}): {formula}")
    return amounts


def _reductions(amounts: dict[str, int], either: set[str]) -> Iterator[str]:
    """Kinds with one amount are needed together, unless they are marked as alternatives."""
    together = {kind: n for kind, n in amounts.items() if kind not in (*either, "any")}
    for amount in dict.fromkeys(together.values()):
        yield f"{amount}/{' and '.join(kind for kind in together if together[kind] == amount)}"
    if kinds := [kind for kind in amounts if kind in either]:
        yield f"{max(amounts[kind] for kind in kinds)}/{' or '.join(kinds)}"
    if "any" in amounts:
        yield f"{amounts['any']}/-"


def _kind(code: Node) -> str:
    words = words_of(code.text).replace("coldiron", "cold iron")
    return kind_of(words.removeprefix("energy-").removeprefix("damage-").removeprefix("dr-"))
