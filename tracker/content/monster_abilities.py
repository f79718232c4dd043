"""The abilities of one creature's entry: extraordinary, supernatural, spell-like, and the GM's."""

import re
from collections.abc import Iterator, Mapping
from string import Template
from typing import Any

from msgspec.structs import replace

from rules.abilities.kinds import as_changed
from rules.model.ability import Ability
from rules.model.keywords import (
    EXTRAORDINARY,
    FOCUS,
    GESTURES,
    MATERIAL,
    PERSONAL,
    SPELL_LIKE,
    SUPERNATURAL,
)
from rules.model.sheet import Sheet
from rules.refusal import Refusal
from rules.srd.natures import ALIGNMENTS
from rules.srd.weapons import every_attack
from tracker.content.catalogue import our_catalogue
from tracker.sheets.abilities import read_ability
from tracker.sheets.phrases import cut_all, split_list
from tracker.sheets.vocabulary import MATERIALS

_KINDS = {"ex": EXTRAORDINARY, "su": SUPERNATURAL, "sp": SPELL_LIKE}
SECTIONS = (*_KINDS, "casts", "reminds")
_LISTED_SPELL = re.compile(r"(?P<name>[^\d(]+?)(?: (?P<dc>\d+))?(?: \((?P<keys>.*)\))?")


def abilities_in(keys: Mapping[str, Any], sheet: Sheet) -> tuple[Ability, ...]:
    figures = _figures_of(sheet)
    level = Template(keys.get("casts", {}).get("cl", "")).safe_substitute(figures)

    def read(name: str, notation: str) -> Ability:
        try:
            return read_ability(f'"{name}": {Template(notation).substitute(figures)}')
        except KeyError as error:
            raise Refusal(f"{name}: there is no figure {error}.") from None

    found = [
        _of_kind(read(name, notation), _KINDS[section], level)
        for section in keys
        if section in _KINDS
        for name, notation in keys[section].items()
    ]
    found += map(our_catalogue("abilities").ability, split_list(keys.get("shares", "")))
    found += (
        _of_kind(read(name, notation), SPELL_LIKE, level)
        for name, notation in _listed_spells(keys.get("casts", {}))
    )
    found += (read(name, f"on {line}") for name, line in keys.get("reminds", {}).items())
    names = [each.name for each in found]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise Refusal(f"two abilities are named {twice}.")
    return tuple(found)


def _figures_of(sheet: Sheet) -> dict[str, object]:
    """Returns the figures that an entry may take from the sheet."""
    strength, base_dc = sheet.modifier("str"), 10 + sheet.level // 2
    natural = (each for each in every_attack(sheet) if each.grip == "natural" and each.damage)
    kinds = next((each.damage[0].kinds for each in natural), ())
    return {
        "hd": sheet.level,
        "half_hd": max(1, sheet.level // 2),
        "str": f"{strength:+}",
        "str_and_half": f"{strength + max(0, strength) // 2:+}",
        **{f"{score}_dc": base_dc + sheet.modifier(score) for score in ("str", "con", "cha")},
        "innate": " ".join(k for k in kinds if k in (*ALIGNMENTS, *MATERIALS, "magic", "epic")),
    }


def _listed_spells(lists: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Turns `"3/day" = "fear 16, blur (self)"` into a name and a line for each spell."""
    for frequency, listed in lists.items():
        limit = {"at will": "", "always": "on always"}.get(frequency, f"uses {frequency}")
        for item in () if frequency == "cl" else cut_all(listed, r",(?![^()]*\))"):
            if not (found := _LISTED_SPELL.fullmatch(item)):
                raise Refusal(f"'{item}' isn't a spell, its DC and any keys in brackets.")
            own = re.sub(r"^self\b", "affects self", found["keys"] or "")
            spell = "" if re.search(r"\bcasts ", own) else f"casts {found['name']}"
            dc = f"dc {found['dc']}" if found["dc"] else ""
            yield found["name"], "; ".join(filter(None, (limit, spell, dc, own)))


def _of_kind(ability: Ability, kind: str, level: str) -> Ability:
    ability = replace(ability, tags=(*ability.tags, kind))
    if kind == SPELL_LIKE and level and not ability.level:
        ability = replace(ability, level=int(level))
    if not ability.casts or (kind == SPELL_LIKE and ability.trigger == "use"):
        return ability
    # It isn't cast, so it takes the spell's outcomes as its own.
    if (entry := our_catalogue("spells").find(ability.casts)) is None:
        raise Refusal(f"{ability.name}: there is no spell '{ability.casts}'.")
    spell = as_changed(entry.ability, ability)
    if ability.trigger == "always":
        spell = replace(spell, duration=None, area=False, again=False)
    return replace(
        spell,
        name=ability.name,
        trigger=ability.trigger,
        weapons=ability.weapons,
        when=ability.when,
        limit=ability.limit,
        level=ability.level,
        dc=ability.dc,
        text=ability.text,
        levels={},
        aim=spell.aim if ability.trigger == "use" else None,
        targets=spell.targets if ability.trigger == "use" else None,
        resistible=spell.resistible and kind == SPELL_LIKE,
        tags=tuple(
            each for each in spell.tags if each not in (GESTURES, MATERIAL, FOCUS, PERSONAL)
        ),
    )
