"""The form's fields, and what a few typed letters may stand for in each."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache, partial
from itertools import islice

from msgspec import Struct

from rules.model.ability import Ability
from rules.model.keywords import SCHOOLS
from rules.model.sheet import Sheet
from rules.parts.casting import casting_classes
from rules.refusal import Refusal
from rules.srd.casters import is_off_list
from rules.srd.classes import CLASSES
from rules.srd.skill_list import SKILLS
from tracker.content.gear import item_names, read_piece
from tracker.content.peoples import race_names
from tracker.grammar.context import Sources
from tracker.grammar.values import matches, start_words_of, words_of
from tracker.sheets.vocabulary import CASTING_CLASSES, CLASS_ABBREVIATIONS
from tracker.sheets.weapons import is_listed, weapon_of

# It is given one item of a field, and returns what that may be, the likeliest first.
Meanings = Callable[[str, Sources, Sheet], list[str]]
_MOST_WORDS, _MOST_SPELLS = 8, 20


class Field(Struct, frozen=True):
    key: str
    label: str
    help: str
    meanings: Meanings | None = None
    is_list: bool = False
    applies: Callable[[Sheet], object] = lambda _: True


def _fitting(typed: str, names: Iterable[str]) -> list[str]:
    names = list(names)
    if not typed:
        return names
    found = matches(typed, names) or [n for n in names if start_words_of(words_of(typed), n)]
    return sorted(found, key=len)


def _races(typed: str, sources: Sources, _: Sheet) -> list[str]:
    creatures = (name.lower() for name in sources.creature_names())
    return _fitting(typed, race_names()) or _fitting(typed, creatures)


def _classes(typed: str, _: Sources, __: Sheet) -> list[str]:
    name = typed.rstrip("0123456789").strip().lower()
    levels = typed[len(typed.rstrip("0123456789")) :] or "1"
    found = _fitting(CLASS_ABBREVIATIONS.get(name, name), CLASSES) or _fitting(
        name, CASTING_CLASSES
    )
    return [f"{each} {levels}" for each in found]


def _gear(typed: str, sources: Sources, _: Sheet) -> list[str]:
    """Completes the last words, and leaves a number, a bonus or a material before them."""
    name, copies = _without_copies(typed)
    words = name.split()[:_MOST_WORDS]
    if words and _is_gear(typed):
        return [typed]
    if holder := re.fullmatch(r"((?:potion|oil|scroll|wand) of )(.+)", name.lower()):
        things = (holder[1] + each + copies for each in _fitting(holder[2], sources.spells.names()))
        if found := [*filter(_is_gear, islice(things, _MOST_SPELLS))]:
            return found
    for kept in range(len(words) or 1):
        rests = _fitting(" ".join(words[kept:]), item_names())
        wholes = (" ".join((*words[:kept], rest)) + copies for rest in rests)
        if found := [each for each in wholes if not kept or _is_gear(each)]:
            return found
    return []


def _is_gear(text: str) -> bool:
    with suppress(Refusal):
        return bool(read_piece(text))
    return False


def _feats(typed: str, sources: Sources, sheet: Sheet) -> list[str]:
    """Completes a feat, and then its choice: `wea foc longs` is Weapon Focus (longsword)."""
    book, words = sources.books.book("feat"), re.sub("[()]", " ", typed).split()[:_MOST_WORDS]
    with suppress(Refusal):
        sources.books.require_feat(typed)
        if typed.endswith(")"):
            return [typed]
    for size in range(len(words), 0 if words else -1, -1):
        rest, found = " ".join(words[size:]), []
        for name in _fitting(" ".join(words[:size]), book):
            title, choice = name.title().replace(" The ", " the "), book[name][0].choice
            if not rest:
                found.append(f"{title} (" if choice else title)
            elif choice:
                found += (f"{title} ({each})" for each in _choices(choice, rest, sheet))
        if found:
            return found
    return []


def _choices(kind: str, typed: str, sheet: Sheet) -> list[str]:
    """Returns what a feat may be taken for. A weapon of the character's own comes first."""
    if kind == "weapon":
        own = dict.fromkeys(each.weapon for each in sheet.attacks if each.weapon)
        return _fitting(typed, own) or _fitting(typed, _weapons())
    return _fitting(typed, {"skill": SKILLS, "school": SCHOOLS}.get(kind, [typed]))


@cache
def _weapons() -> list[str]:
    return sorted(
        {"ray", "grapple", *(weapon_of(each) for each in item_names() if is_listed(each))}
    )


def _spells(typed: str, sources: Sources, sheet: Sheet) -> list[str]:
    """Completes from the character's own lists first. A level and a colon say that it is right."""
    if re.match(r"\d:", typed):
        return [typed]
    (name, copies), spells = _without_copies(typed), sources.spells
    if name.lower() in spells.names():
        return [name.lower() + copies]
    found = _fitting(name, spells.names())
    own = [n for n in found if not is_off_list(sheet, Ability(n, levels=spells.levels(n)))]
    return [each + copies for each in own or found]


def _without_copies(typed: str) -> tuple[str, str]:
    copies = re.search(r" x\d+$", typed)
    return (typed[: copies.start()], copies[0]) if copies else (typed, "")


def _domains(typed: str, sources: Sources, _: Sheet) -> list[str]:
    return _fitting(typed, sources.books.book("domain"))


def _schools(typed: str, _: Sources, __: Sheet) -> list[str]:
    return _fitting(typed, (each for each in SCHOOLS if each != "universal"))


def _casts_as(name: str, sheet: Sheet) -> bool:
    return name in casting_classes(sheet)


_is_cleric, _is_wizard = partial(_casts_as, "cleric"), partial(_casts_as, "wizard")

FIELDS = (
    Field("name", "Name", "The character's name."),
    Field("race", "Race", "A race, or a creature such as goblin.", _races),
    Field("class", "Class", "Each class with its levels: fighter 2, rogue 1.", _classes, True),
    Field("scores", "Scores", "Str Dex Con Int Wis Cha, as on the sheet: 16 12 16 10 10 6."),
    Field("hp", "Hit points", "The maximum, if it was rolled. Left empty, it is worked out."),
    Field("gear", "Gear", "Weapons, armor and items: +1 longsword, full plate.", _gear, True),
    Field("feats", "Feats", "Such as Dodge, Weapon Focus (longsword).", _feats, True),
    Field("domains", "Domains", "A cleric's two domains.", _domains, True, _is_cleric),
    Field("school", "School", "A specialist's school, or nothing.", _schools, False, _is_wizard),
    Field("barred", "Barred", "The schools given up.", _schools, True, lambda each: each.school),
    Field("spellbook", "Spellbook", "Left empty, it holds any spell.", _spells, True, _is_wizard),
    Field(
        "prepared",
        "Spells",
        "Prepared or known: sleep x2, web. For another level, 3: empowered magic missile.",
        _spells,
        True,
        lambda each: each.slots or each.prepared,
    ),
    Field("more", "Other keys", "Any other keys, as in a command: align=LG skills=spot:4."),
)
