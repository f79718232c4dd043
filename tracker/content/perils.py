"""Traps and hazards: ours, with the user's over them. An entry is read when it is first named."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.limits import MAX_BONUS
from rules.model.ability import Ability
from rules.model.keywords import EXTRAORDINARY, OUT_OF_THE_FIGHT
from rules.model.sheet import Sheet
from rules.model.trap import TRAP, Trap
from tracker.content.catalogue import catalogue
from tracker.content.files import (
    Entry,
    Read,
    Versions,
    name_in,
    ours_then_users,
    read_each,
    users_versions,
)
from tracker.sheets.abilities import build_ability
from tracker.sheets.details import read_cr, read_one_of
from tracker.sheets.phrases import read_number
from tracker.system.toml import read_toml

PerilKind = Literal["traps", "hazards"]
_FACTS = ("summary", "cr", "left_to_gm")
_OF_A_TRAP = (
    *("trigger", "reset", "search", "disable", "reaches", "bypass"),
    *("casts", "as", "creature", "poison", "hazard", "onset"),
)
_RESETS = ("automatic", "each round", "manual", "repair", "none")
_SMALL_WORDS = ("across", "and", "from", "ft", "in", "of", "the", "to", "with")


def _capitalised(word: str) -> str:
    if word in _SMALL_WORDS:
        return word
    return word.upper() if re.fullmatch("[ivx]+", word) else word.capitalize()


class Peril(Entry):
    """One entry. Its keys are an ability's, and a few of its own."""

    def __init__(self, kind: PerilKind, title: str, table: object, path: Path) -> None:
        super().__init__(name_in(title), table, path, title)
        self.kind, self.keys = kind, {key: value for key, value in self.keys.items() if value != ""}

    @property
    def cr(self) -> str | None:
        return self.texts.get("cr")

    def _read(self, key: str, read: Callable[[str], Read]) -> Read | None:
        with self.reading(key):
            return read(self.texts[key]) if key in self.keys else None

    def _built(self, name: str, keys: Mapping[str, str]) -> Ability:
        with self.reading():
            return build_ability(name, keys)

    @property
    def _ability_keys(self) -> dict[str, str]:
        own = (*_FACTS, *_OF_A_TRAP) if self.kind == "traps" else _FACTS
        return {key: text for key, text in self.texts.items() if key not in own}

    @cached_property
    def hazard(self) -> Ability:
        self._read("cr", read_cr)
        return self._does(self._ability_keys)

    def _does(self, keys: dict[str, str]) -> Ability:
        """Builds what it does. That is no magic, unless it has a caster level."""
        if "does" not in keys:
            raise self.fault("does", "it does nothing. Give it a does.")
        if onset := self.texts.get("onset"):
            warning = f'say "It takes {onset} to work. For one who gets away, use uncond."'
            keys["does"] = f"{warning}; marked for {onset} then: {{{keys['does']}}}"
        ability = replace(self._built(self.name, keys), left_to_gm=self.texts.get("left_to_gm", ""))
        return ability if ability.level else replace(ability, tags=(*ability.tags, EXTRAORDINARY))

    @cached_property
    def sheet(self) -> Sheet:
        """Returns the trap, as it stands in a campaign."""
        read_dc = partial(read_number, lowest=0, highest=MAX_BONUS)
        reset = self._read("reset", lambda text: read_one_of(text, _RESETS))
        trap = Trap(
            self._read("search", read_dc) or None,
            self._read("disable", read_dc) or None,
            resets=reset in ("automatic", "each round"),
            each_round=reset == "each round",
            choice=self.texts.get("as"),
        )
        abilities = [replace(each, tags=(*each.tags, TRAP)) for each in self._springing()]
        if poison := self.texts.get("poison"):
            keys = {"on": "hit", "tags": f"poison, {EXTRAORDINARY}", "does": f"poison {poison}"}
            abilities.append(self._built("poison", keys))
        return Sheet(
            re.sub(r"[^\W\d][\w']*", lambda word: _capitalised(word[0]), self.name),
            hp=1,
            level=abilities[0].level or 1,
            cr=self._read("cr", read_cr),
            type=TRAP,
            speed=0,
            abilities=tuple(abilities),
            traits=(OUT_OF_THE_FIGHT, "blindsight"),
            trap=trap,
            notes=tuple(self.notes()),
        )

    def _springing(self) -> Iterator[Ability]:
        keys, casts = self._ability_keys, self.keys.get("casts")
        if name := self.texts.get("hazard"):
            if name not in (hazards := perils("hazards").entries):
                raise self.fault("hazard", f"there is no hazard '{name[:40]}'.")
            keys = hazards[name][0]._ability_keys | keys
        if casts is None:
            yield self._does(keys)
        for spell in casts if isinstance(casts, list) else [casts] if casts else []:
            yield self._spell(name_in(str(spell)), self._built(self.name, keys))

    def _spell(self, name: str, changes: Ability) -> Ability:
        """Returns a spell as the trap's keys change it. It rolls to hit only if given an aim."""
        if (entry := catalogue("spells").find(name)) is None:
            raise self.fault("casts", f"there is no spell '{name[:40]}'.")
        blank, spell = Ability(changes.name), replace(entry.ability, again=False, charges=None)
        if changes.outcomes:
            spell = replace(spell, left_to_gm="")
        if (creature := self.texts.get("creature")) and "summoning" in spell.tags:
            summons = self._built(name, {"does": f'once: summon "{creature}"'})
            spell = replace(spell, outcomes=summons.outcomes)
        given = {field: getattr(changes, field) for field in Ability.__struct_fields__}
        given = {field: value for field, value in given.items() if value != getattr(blank, field)}
        return replace(spell, **given | {"aim": changes.aim, "tags": spell.tags + changes.tags})

    def notes(self) -> Iterator[str]:
        """Yields what the GM needs to know besides what it does."""
        labels = {"search": "Search DC", "disable": "Disable Device DC"}
        labels |= {key: f"{key.title()}:" for key in ("trigger", "reset", "bypass", "reaches")}
        if facts := [
            f"{text} {self.texts[key]}" for key, text in labels.items() if key in self.keys
        ]:
            yield ". ".join(facts) + "."
        yield from filter(None, (self.texts.get("left_to_gm"),))


class Perils(Struct, frozen=True):
    entries: dict[str, list[Peril]]  # by lower-case name; those of one name differ in CR
    problems: tuple[str, ...] = ()  # why each of the user's broken files is left out


def _perils_in(kind: PerilKind, path: Path) -> Iterator[Peril]:
    for title, value in read_toml(path).items():
        for table in value if isinstance(value, list) else [value]:
            yield Peril(kind, title, table, path)


def perils(kind: PerilKind) -> Perils:
    return _perils(kind, users_versions(kind), users_versions("spells", "hazards"))


@lru_cache(maxsize=2)
def _perils(kind: PerilKind, versions: Versions, _drawn_on: Versions) -> Perils:
    """Reads them all. The user's replace ours of the same name, and a trap of the same CR too."""
    found, problems = read_each(ours_then_users(kind, versions), partial(_perils_in, kind))
    latest = {(each.name, each.cr if kind == "traps" else None): each for each in found}
    entries: dict[str, list[Peril]] = {}
    for each in latest.values():
        entries.setdefault(each.name, []).append(each)
    return Perils(entries, problems)
