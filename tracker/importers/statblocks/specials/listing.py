"""The abilities that a block lists, each with the words that belong to it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules.model.ability import UseAbility
from rules.model.sheet import Sheet
from rules.srd.weapons import every_attack
from tracker.importers.names import name_words
from tracker.importers.statblocks.passages import Bearing, Prose, TitledText
from tracker.sheets.phrases import is_nothing, split_list
from tracker.sheets.vocabulary import one_typo_apart

SPELL_LIKES = "spell-like abilities"
_SAME = {
    **dict.fromkeys(("other spell-like abilities", "spell-like ability"), SPELL_LIKES),
    **dict.fromkeys(("psionics", "psi-like abilities"), SPELL_LIKES),
    "breath weapons": "breath weapon",
}
# Later books print these only on an attack's line.
_RIDERS_ALONE = ("grab", "trip", "attach")
_LONGEST_NAME = 40


class Listed(NamedTuple):
    name: str
    aside: str
    printed: str  # the item as its list has it, or nothing if only a paragraph tells of it
    is_attack: bool  # whether it is among the special attacks
    passages: list[tuple[Bearing, TitledText]]  # the nearest first
    is_aura: bool = False

    @property
    def paragraph(self) -> str:
        return self.passages[0][1].text if self.passages else ""

    @property
    def words(self) -> str:
        """Returns what its list says beyond its name, and its paragraph."""
        return ". ".join(filter(None, (self.printed if self.aside else "", self.paragraph)))


def listed_abilities(fields: dict[str, str], sheet: Sheet, prose: Prose) -> list[Listed]:
    by_title: dict[str, list[tuple[Bearing, TitledText]]] = {}
    for bearing, passage in prose.passages:
        for title in dict.fromkeys((passage.title, *_halves(passage.title))):
            by_title.setdefault(_SAME.get(title, title), []).append((bearing, passage))
    found: dict[str, Listed] = {}
    for key in ("specials", "aura", "qualities", "defences"):
        for printed, name, aside in _items(fields.get(key, "")):
            name = _title_for(name, by_title)
            listed = Listed(
                name, aside, printed, key == "specials", by_title.get(name, []), key == "aura"
            )
            if listed.passages or name not in map(str.lower, sheet.feats):  # as Atk Options has
                found.setdefault(name, listed)
    for title, passages in by_title.items():
        bearing, passage = passages[0]
        unlisted = bearing is Bearing.OWN or (
            bearing is Bearing.SHARED and title in riders_of(sheet)
        )
        is_ability = passage.mark or title in riders_of(sheet) or _stands_alone(passage, prose)
        if (unlisted and is_ability and not _halves(title)) or (
            title == SPELL_LIKES and _is_for(bearing, passage, sheet)
        ):
            found.setdefault(title, Listed(title, "", "", False, passages))
    if "spell_likes" in fields and prose.stands_alone:
        found.setdefault(SPELL_LIKES, Listed(SPELL_LIKES, "", "", False, []))
    for name in riders_of(sheet):
        if name in _RIDERS_ALONE and not any(name in other for other in found):
            found[name] = Listed(name, "", "", False, [])
    if len(amounts := set(bleeds_of(sheet).values())) == 1:
        amount = amounts.pop()
        found.setdefault("bleed", Listed("bleed", amount, f"bleed {amount}", False, []))
    return list(found.values())


def bleeds_of(sheet: Sheet) -> dict[str, str]:
    """Returns the amount of each rider such as `1d4 bleed` or `bleed 2`."""
    found = (
        re.fullmatch(r"(\d[\dd+]*) bleed|bleed (\d[\dd+]*)", each) for each in riders_of(sheet)
    )
    return {each[0]: each[1] or each[2] for each in found if each}


def _stands_alone(passage: TitledText, prose: Prose) -> bool:
    """Tells whether an unmarked paragraph has a save, and is no part of a marked one."""
    opening = passage.text[:300]
    return bool(
        re.search(r"(?i)\bdc ?\d", opening) and re.search(r"(?i)\b(?:fort|ref|will)", opening)
    ) and not any(other.mark and opening[:80] in other.text for _, other in prose.passages)


def _halves(title: str) -> list[str]:
    """Splits a title that serves two abilities, such as `Swallow Whole/Paralysis`."""
    return title.split("/") if re.match(r"[^/]+ [^/]+/", title) else []


def _is_for(bearing: Bearing, passage: TitledText, sheet: Sheet) -> bool:
    """Tells whether a list of spell-like abilities is this creature's, or its dragon kind's."""
    aged = sheet.type == "dragon" and bearing is Bearing.SHARED
    return (aged or bearing is Bearing.OWN) and not passage.text.startswith("(")


def riders_of(sheet: Sheet) -> list[str]:
    riders = (rider for attack in every_attack(sheet) for rider in attack.riders)
    return list(dict.fromkeys(rider.name for rider in riders if isinstance(rider, UseAbility)))


def _items(text: str) -> Iterator[tuple[str, str, str]]:
    """Yields each item as printed, its name, and what follows the name."""
    for item in split_list(text):
        bare = item.lower().removeprefix("weaknesses ")
        parts = re.match(r"([a-z][a-z' /-]*?)\.?(?: ?(\(.*| [+-]?\d.*))?$", bare)
        if parts and not is_nothing(item) and len(parts[1]) <= _LONGEST_NAME:
            aside = re.sub(r"\((?:ex|su|sp)\)", "", parts[2] or "").strip(" .")
            yield item, parts[1].strip(), re.sub(r"^\((.*)\)$", r"\1", aside)


def _title_for(name: str, titles: dict[str, list[tuple[Bearing, TitledText]]]) -> str:
    """Returns the title of its paragraph, which may differ by a slip or a plural."""
    name = _SAME.get(name, name)
    if name in titles:
        return name
    if aura := next((t for t in titles if t in (f"{name} aura", f"aura of {name}")), None):
        return aura
    near = (
        t
        for t in titles
        if name_words(t) == name_words(name) or (len(t) > 6 and one_typo_apart(name, t))
    )
    return next(near, name)
