"""The entries of the SRD's creatures: what each can do, beside the figures on its page.

docs/notation.md describes the files.
"""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from string import Template
from typing import Any, NamedTuple

from msgspec.structs import replace

from rules.model.ability import Ability, Attack, HarmScore, Outcome, UseAbility
from rules.model.sheet import Sheet
from rules.refusal import Refusal, did_you_mean
from rules.srd.totals import with_attacks
from tracker.content.gear import read_gear
from tracker.content.monster_abilities import SECTIONS, abilities_in
from tracker.sheets.abilities import describe_abilities
from tracker.sheets.keys import revise_sheet, sheet_values
from tracker.sheets.phrases import split_list
from tracker.system.toml import read_toml

_FOLDER = Path(__file__).with_name("monsters")
_LISTS = ("shares", "counted", "idle")
_KEYS = (*SECTIONS, *_LISTS, "has", "mends", "increments", "with", "like", "hd", "variety_of")
_ABSENT = "-"

Table = dict[str, Any]


class MonsterEntry(NamedTuple):
    """One creature's keys, with those of its kin merged in and its figures filled in."""

    name: str
    keys: Table

    @property
    def hit_dice(self) -> int | None:
        return int(self.keys["hd"]) if "hd" in self.keys else None

    @property
    def settled(self) -> list[str]:
        """Returns the page's titles that need no ability of their own."""
        return [*split_list(self.keys.get("counted", "")), *split_list(self.keys.get("idle", ""))]

    def abilities_for(self, sheet: Sheet) -> tuple[Ability, ...]:
        return abilities_in(self.keys, sheet)

    def given_to(self, sheet: Sheet, keeping: tuple[Ability, ...] = ()) -> Sheet:
        """Returns the sheet with its misprints mended, and these abilities in place of its own."""
        try:
            own = sheet_values(sheet)
            added = {
                key: ("\n" if key == "notes" else ", ").join(filter(None, (own.get(key), more)))
                for key, more in self.keys.get("has", {}).items()
                if key != "gear"
            }
            sheet = revise_sheet(
                replace(sheet, abilities=keeping), self.keys.get("mends", {}) | added
            )
            if carried := self.keys.get("has", {}).get("gear"):
                gear = {each.name: each for each in (*read_gear(carried), *sheet.gear)}
                sheet = replace(sheet, gear=tuple(gear.values()))
            if abilities := self.abilities_for(sheet):
                sheet = revise_sheet(sheet, {"abilities": describe_abilities(abilities)})
        except Refusal as refusal:
            raise Refusal(f"The entry for {self.name}: {refusal}") from None
        return with_attacks(sheet, lambda each: self._ranged(_without_printed_riders(each, sheet)))

    def _ranged(self, attack: Attack) -> Attack:
        feet = self.keys.get("increments", {}).get(attack.name)
        return replace(attack, increment=int(feet)) if feet else attack


def _without_printed_riders(attack: Attack, sheet: Sheet) -> Attack:
    """Drops what an attack's line prints after `plus`, where an ability now does that."""
    known = {each.name: each for each in sheet.abilities}
    named = [each.name for each in attack.riders if isinstance(each, UseAbility)]
    if not any(name in known and known[name].trigger == "hit" for name in named):
        return attack

    def stays(rider: Outcome) -> bool:
        if isinstance(rider, UseAbility):
            return rider.name in known or (rider.name == "energy drain" and bool(sheet.drain))
        return not isinstance(rider, HarmScore)

    return replace(attack, riders=tuple(filter(stays, attack.riders)))


def entry_for(name: str) -> MonsterEntry | None:
    """Returns the entry of a creature, by the name that it has in play."""
    if (found := _tables().get(name.lower())) is None or found[0].islower():
        return None  # A title in lower case is of a family, and not a creature.
    return family(found[0])


def family(title: str) -> MonsterEntry:
    keys = _merged(title.lower())
    return MonsterEntry(title, _filled(keys, keys.pop("with", {})))


def written_names() -> list[str]:
    return [title for title, _ in _tables().values() if not title.islower()]


@cache
def varieties() -> dict[str, str]:
    """Returns the creatures that have no block of their own, each with the one it is made from."""
    found = (entry_for(title) for title, table in _tables().values() if "variety_of" in table)
    return {entry.name: entry.keys["variety_of"] for entry in found if entry}


def variety_of(base: Sheet, name: str) -> Sheet:
    """Returns the base creature with what the variety's own keys add or change."""
    keys = _merged(name.lower(), with_base=False)
    figures = _merged(name.lower()).get("with", {})
    own = MonsterEntry(name, _filled(keys, figures))
    return own.given_to(replace(base, name=name), keeping=base.abilities)


@cache
def _tables() -> dict[str, tuple[str, Table]]:
    """Returns each title and its keys, by the title in lower case."""
    found: dict[str, tuple[str, Table]] = {}
    for path in sorted(_FOLDER.glob("*.toml")):
        for heading, keys in read_toml(path).items():
            for title, table in _rows(heading, keys):
                if found.setdefault(title.lower(), (title, table))[1] is not table:
                    raise Refusal(f"{path}: {title} has a second entry.")
    return found


def _rows(heading: str, keys: Table) -> Iterator[tuple[str, Table]]:
    """Yields an entry for each row of `each`. What is under `from` joins at the row it names."""
    if "each" not in keys:
        yield heading, keys
        return
    heads, *rows = (re.split(r"  +", line.strip()) for line in keys["each"].strip().splitlines())
    table = {key: value for key, value in keys.items() if key not in ("each", "from")}
    later = dict(keys.get("from", {}))
    for cells in rows:
        if len(cells) != len(heads):
            raise Refusal(f"[{heading}]: the row for {cells[0]} doesn't fit its columns.")
        figures = dict(zip(heads, cells, strict=True))
        table = _joined(table, later.pop(cells[0], {}))
        own: Table = {"with": figures} | ({"hd": figures["hd"]} if "hd" in figures else {})
        yield Template(heading).substitute(figures), _joined(table, own)
    if later:
        raise Refusal(f"[{heading}]: there is no row for {', '.join(later)}.")


def _merged(title: str, *, with_base: bool = True) -> Table:
    if title not in _tables():
        raise Refusal(f"There is no entry for '{title}'.{did_you_mean(title, _tables())}")
    own = _tables()[title][1]
    if unknown := next((key for key in own if key not in _KEYS), None):
        raise Refusal(f"[{title}]: there is no key '{unknown}'.{did_you_mean(unknown, _KEYS)}")
    keys: Table = {}
    kin = Template(f"{own.get('variety_of', '') if with_base else ''}, {own.get('like', '')}")
    for other in split_list(kin.safe_substitute(own.get("with", {}))):
        keys = _joined(keys, _merged(other.lower()))
    keys.pop("variety_of", None)
    return _joined(keys, own)


def _joined(first: Table, second: Table) -> Table:
    """Lists add up, as do the spells under one frequency. Anything else gives way to the second."""
    keys = first | second
    for key in first.keys() & second.keys():
        if key in _LISTS:
            keys[key] = f"{first[key]}, {second[key]}"
        elif isinstance(first[key], Mapping):
            keys[key] = first[key] | second[key]
            for each in first[key].keys() & second[key].keys() if key in ("has", "casts") else ():
                if each != "cl" and second[key][each] != _ABSENT:
                    joiner = "\n" if each == "notes" else ", "
                    keys[key][each] = f"{first[key][each]}{joiner}{second[key][each]}"
    return keys


def _filled(keys: Table, figures: Mapping[str, object]) -> Table:
    """Puts in each `$figure`. A key is left out if it is a dash, or if a figure of its is."""
    filled: Table = {}
    for key, value in keys.items():
        if isinstance(value, Mapping):
            # A dash under `mends` clears a key of the sheet.
            kept = {each: v for each, v in value.items() if key == "mends" or v != _ABSENT}
            filled[key] = _filled(kept, figures)
            continue
        text = Template(re.sub(r" *\n +", " ", str(value)))
        if _ABSENT not in (figures.get(each) for each in text.get_identifiers()):
            filled[key] = text.safe_substitute(figures)
    return filled
