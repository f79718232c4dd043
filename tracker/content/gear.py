"""Gear as players write it: `+1 full plate, 20 arrows, staff of fire (12 charges)`."""

import re
from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import replace

from rules.gear.charges import charges_of, with_charges
from rules.gear.worn import put_on
from rules.limits import MAX_GEAR, MAX_NAME, MAX_NUMBER
from rules.model.gear import Gear
from rules.refusal import Refusal
from tracker.content.item_entries import ItemBook, item_book
from tracker.content.item_names import UnknownItem, find_recipe, recipe_for
from tracker.content.item_parts import build
from tracker.content.things import thing_as_gear
from tracker.sheets.phrases import read_number, split_list

_COUNT = (
    r"^(\d+)x? (?=\D)| x(\d+)$|(?:(?<=arrows)|(?<=bolts)|(?<=bullets)|(?<=shuriken)) \((\d+)\)$"
)
_NOTE = r" ?\((stowed|plain|cl \d+|\d+(?:/\d+)* charges?)\)"


def gear_named(name: str) -> Gear:
    """Returns one piece. An unknown name is refused with the nearest ones."""
    return _gear_named(name, item_book())


@lru_cache(maxsize=1024)
def _gear_named(name: str, book: ItemBook) -> Gear:
    return build(recipe_for(name, book), book)


def find_gear(name: str) -> Gear | None:
    """Returns the piece, or None for a name that is unknown or that can't be made."""
    try:
        return gear_named(name) if find_recipe(name, item_book()) else None
    except Refusal:
        return None


def summaries_of(name: str) -> list[str]:
    """Returns what the entries of a piece's parts say of them."""
    recipe = recipe_for(name, item_book())
    entries = (recipe.base, *(each[0] for each in recipe.additions))
    return [
        each.text(key) for each in entries for key in ("summary", "left_to_gm") if each.text(key)
    ]


def item_names() -> list[str]:
    return item_book().names()


def read_piece(text: str) -> Gear:
    """Reads a name with its number, and any of (stowed), (plain), (cl 5) and (12 charges)."""
    text = " ".join(text.lower().split())
    notes, text = re.findall(_NOTE, text), re.sub(_NOTE, "", text)
    counted, name = re.search(_COUNT, text), re.sub(_COUNT, "", text, count=1)
    count = read_number(counted[counted.lastindex or 0], 1, MAX_NUMBER) if counted else 1
    level = next((int(note[3:]) for note in notes if note.startswith("cl ")), None)
    charges = [note.split()[0].split("/") for note in notes if note[0].isdigit()]
    if "plain" in notes:
        piece = Gear(name[:MAX_NAME], count=count)
    elif thing := thing_as_gear(name, count, level):
        piece = thing
    elif level:
        raise Refusal("Only a potion, scroll or wand of a spell has a caster level.")
    else:
        piece = counted_piece(gear_named(name), count)
    if charges:
        piece = with_charges(piece, [read_number(each, 0, MAX_NUMBER) for each in charges[0]])
    return replace(piece, stowed=True) if "stowed" in notes else piece


def counted_piece(piece: Gear, count: int) -> Gear:
    """Returns that many of a piece. Those that have charges pool them."""
    if charges := charges_of(piece):
        return with_charges(piece, [count * each for each in charges.values()])
    return replace(piece, count=count)


def read_gear(text: str) -> tuple[Gear, ...]:
    """Reads a list. Each piece is put on if its place is free."""
    names, pieces = split_list(text), []
    if len(names) > MAX_GEAR:
        raise Refusal(f"Nobody has more than {MAX_GEAR} pieces of gear.")
    while names:
        name = names.pop(0)
        # The SRD writes some names backwards: crossbow, light.
        if names and not _is_known(names[0]) and _is_known(f"{name} {names[0]}"):
            name = f"{name} {names.pop(0)}"
        try:
            pieces.append(read_piece(name))
        except UnknownItem as unknown:
            raise Refusal(f"{unknown} To have it only listed, write (plain) after it.") from None
    return put_on(pieces)


def _is_known(name: str) -> bool:
    try:
        return bool(read_piece(name))
    except Refusal:
        return False


def describe_piece(piece: Gear) -> str:
    """Returns the text from which `read_piece` makes it again."""
    words = [piece.name, f"x{piece.count}" if piece.count > 1 else ""]
    try:
        fresh = read_piece(piece.name)
    except Refusal:
        fresh = None
    if fresh is None or (
        piece == Gear(piece.name, count=piece.count) and fresh != replace(piece, count=1)
    ):
        words.append("(plain)")
    else:
        if piece.used_up and piece.caster_level != fresh.caster_level:
            words.append(f"(cl {piece.caster_level})")
        if (charges := charges_of(piece)) != charges_of(fresh):
            words.append(f"({'/'.join(map(str, charges.values()))} charges)")
    return " ".join(filter(None, (*words, "(stowed)" if piece.stowed else "")))


def describe_gear(gear: Iterable[Gear]) -> str:
    return ", ".join(describe_piece(each) for each in gear if not each.printed)
