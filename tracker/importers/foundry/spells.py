"""An actor's spellbooks. A sheet holds one way of casting, so later books are kept as text."""

from tracker.importers.findings import Findings, copies, spell_list, spoken
from tracker.importers.foundry.nodes import Actor, Node

_LEVELS = range(10)
_SPELL_LIKE = "spelllike"


def take_spells(actor: Actor, found: Findings) -> None:
    books = actor.system["attributes.spells.spellbooks"]
    by_book: dict[str, list[Node]] = {key: [] for key in books.keys}
    for spell in actor.items_of("spell"):
        by_book.setdefault(spell.system["spellbook"].text or "primary", []).append(spell)
    for key, spells in by_book.items():
        if key == _SPELL_LIKE:
            level = books[key]["cl.total"].number
            found.take_each("abilities", (_spell_like(spell, level) for spell in spells), "\n")
        elif "magic" in found.values or not _take_book(books[key], spells, found):
            found.keep("Other spells", [spell_list(_known(spells))])


def _take_book(book: Node, spells: list[Node], found: Findings) -> bool:
    """Reads a spellbook, and tells whether it gives any magic."""
    slots = [book[f"spells.spell{level}.max"].number for level in _LEVELS]
    if book["hasSpecialSlot"]:  # a domain's or a specialist's
        slots[1:] = [count + 1 if count else 0 for count in slots[1:]]
    prepared: dict[int, list[str]] = {}
    for spell in spells:
        level = spell.system["level"].number
        prepared.setdefault(level, []).extend(copies(spell["name"].text, _uses(spell)))
    if book["usePowerPoints"] and book["powerPointsTotal"].number:
        powers = spell_list(_known(spells))
        found.values |= {"magic": "psionic", "pp": book["powerPointsTotal"].text, "powers": powers}
    elif book["spontaneous"] and any(slots):
        found.values["magic"] = "spontaneous"
        found.take_spells(slots, {})
        found.keep("Spells known", [spell_list(_known(spells))])
    elif any(slots) or any(prepared.values()):
        found.values["magic"] = "prepared"
        found.take_spells(slots, prepared)
    else:
        return False
    found.values["casting"] = book["ability"].text
    return True


def _known(spells: list[Node]) -> dict[int, list[str]]:
    known: dict[int, list[str]] = {}
    for spell in spells:
        known.setdefault(spell.system["level"].number, []).append(spell["name"].text)
    return known


def _uses(spell: Node) -> int:
    """Returns how often it is prepared each day, or how many are left if that is more."""
    preparation = spell.system["preparation"]
    return max(preparation["maxAmount"].number, preparation["preparedAmount"].number)


def _spell_like(spell: Node, level: int) -> str:
    name = spoken(spell["name"].text)
    uses = f"{_uses(spell)}/day; " if _uses(spell) and not spell.system["atWill"] else ""
    return f'"{name}": {uses}casts {name}' + (f"; cl {level}" if level else "")
