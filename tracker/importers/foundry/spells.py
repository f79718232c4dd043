"""An actor's spellbooks. A sheet holds one way of casting, so later books are kept as text."""

from tracker.importers.characters import Character, Spell, spell_list
from tracker.importers.foundry.items import Actor
from tracker.importers.json_data import Node


def take_spells(actor: Actor, found: Character) -> None:
    books = actor.system["attributes.spells.spellbooks"]
    by_book: dict[str, list[Node]] = {key: [] for key in books.keys}
    for item in actor.items_of("spell"):
        by_book.setdefault(item.system["spellbook"].text or "primary", []).append(item)
    for item in by_book.pop("spelllike", ()):
        often = f"{_uses(item)}/day" if _uses(item) and not item.system["atWill"] else ""
        found.print_spell_like(item["name"].text, often, books["spelllike.cl.total"].figure, "")
    for key, items in by_book.items():
        book, is_first = books[key], "magic" not in found.values
        spells = [Spell(one.system["level"].number, one["name"].text, _uses(one)) for one in items]
        slots = [book[f"spells.spell{level}.max"].number for level in range(10)]
        if book["hasSpecialSlot"]:  # a domain's or a specialist's
            slots[1:] = [count + 1 if count else 0 for count in slots[1:]]
        if is_first and book["usePowerPoints"] and (points := book["powerPointsTotal"].number):
            found.take_all({"magic": "psionic", "pp": str(points), "powers": spell_list(spells)})
        else:
            found.take_spells("other", slots, spells, spontaneous=bool(book["spontaneous"]))
        if is_first and "magic" in found.values:
            found.take("casting", book["ability"].text)


def _uses(spell: Node) -> int:
    """Returns how often it is prepared each day, or how many are left if that is more."""
    preparation = spell.system["preparation"]
    return max(preparation["maxAmount"].number, preparation["preparedAmount"].number)
