"""Traps and hazards: ours, with the user's over them. An entry is read when it is first named."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.limits import MAX_BONUS
from rules.model.ability import Ability
from rules.model.keywords import EXTRAORDINARY, OUT_OF_THE_FIGHT
from rules.model.sheet import Sheet
from rules.model.trap import TRAP, Trap
from rules.refusal import Refusal
from tracker.content.catalogue import OURS, Versions, catalogue, files_of, name_in, users_versions
from tracker.content.entries import as_text
from tracker.sheets.abilities import BadKey, build_ability
from tracker.sheets.details import read_cr, read_one_of
from tracker.sheets.phrases import read_number
from tracker.system.text import printable
from tracker.system.toml import place_of, read_toml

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


class Peril:
    """One entry. Its keys are an ability's, and a few of its own."""

    def __init__(self, kind: PerilKind, title: str, table: Mapping[str, object], path: Path):
        self.kind, self.name, self._title, self._path = kind, name_in(title), title, path
        self._table = {key.lower(): value for key, value in table.items() if value != ""}
        self.keys = {key: as_text(key, value) for key, value in self._table.items()}

    @property
    def cr(self) -> str | None:
        return self.keys.get("cr")

    @property
    def is_ours(self) -> bool:
        return self._path.is_relative_to(OURS)

    def _fault(self, key: str, error: Exception) -> Refusal:
        place = place_of(self._path, self._title, key)
        return Refusal(printable(f"{place}, [{self.name}]: {error}"))

    def _read(self, key: str, known: tuple[str, ...] = ()) -> str | None:
        """Returns one of its own keys, having checked it."""
        if (text := self.keys.get(key)) is None:
            return None
        try:
            if key == "cr":
                return read_cr(text)
            return read_one_of(text, known) if known else str(read_number(text, 0, MAX_BONUS))
        except Refusal as refusal:
            raise self._fault(key, refusal) from None

    def _built(self, name: str, keys: Mapping[str, str]) -> Ability:
        try:
            return build_ability(name, keys)
        except BadKey as bad:
            raise self._fault(bad.key, bad) from None

    @property
    def _ability_keys(self) -> dict[str, str]:
        own = (*_FACTS, *_OF_A_TRAP) if self.kind == "traps" else _FACTS
        return {key: text for key, text in self.keys.items() if key not in own}

    @cached_property
    def hazard(self) -> Ability:
        self._read("cr")
        return self._does(self._ability_keys)

    def _does(self, keys: dict[str, str]) -> Ability:
        """Builds what it does. That is no magic, unless it has a caster level."""
        if "does" not in keys:
            raise self._fault("does", Refusal("it does nothing. Give it a does."))
        if onset := self.keys.get("onset"):
            warning = f'say "It takes {onset} to work. For one who gets away, use uncond."'
            keys["does"] = f"{warning}; marked for {onset} then: {{{keys['does']}}}"
        ability = replace(self._built(self.name, keys), left_to_gm=self.keys.get("left_to_gm", ""))
        return ability if ability.level else replace(ability, tags=(*ability.tags, EXTRAORDINARY))

    @cached_property
    def sheet(self) -> Sheet:
        """Returns the trap, as it stands in a campaign."""
        search, disable = (text and int(text) for text in map(self._read, ("search", "disable")))
        reset = self._read("reset", _RESETS)
        trap = Trap(
            search or None,
            disable or None,
            resets=reset in ("automatic", "each round"),
            each_round=reset == "each round",
            choice=self.keys.get("as"),
        )
        abilities = [replace(each, tags=(*each.tags, TRAP)) for each in self._springing()]
        if poison := self.keys.get("poison"):
            keys = {"on": "hit", "tags": f"poison, {EXTRAORDINARY}", "does": f"poison {poison}"}
            abilities.append(self._built("poison", keys))
        return Sheet(
            re.sub(r"[^\W\d][\w']*", lambda word: _capitalised(word[0]), self.name),
            hp=1,
            level=abilities[0].level or 1,
            cr=self._read("cr"),
            type=TRAP,
            speed=0,
            abilities=tuple(abilities),
            traits=(OUT_OF_THE_FIGHT, "blindsight"),
            trap=trap,
            notes=tuple(self.notes()),
        )

    def _springing(self) -> Iterator[Ability]:
        keys, casts = self._ability_keys, self._table.get("casts")
        if name := self.keys.get("hazard"):
            if name not in (hazards := perils("hazards").entries):
                raise self._fault("hazard", Refusal(f"there is no hazard '{name[:40]}'."))
            keys = hazards[name][0]._ability_keys | keys
        if casts is None:
            yield self._does(keys)
        for spell in casts if isinstance(casts, list) else [casts] if casts else []:
            yield self._spell(name_in(str(spell)), self._built(self.name, keys))

    def _spell(self, name: str, changes: Ability) -> Ability:
        """The trap's keys replace the spell's. It rolls to hit only if it is given an aim."""
        if (entry := catalogue("spells").find(name)) is None:
            raise self._fault("casts", Refusal(f"there is no spell '{name[:40]}'."))
        blank, spell = Ability(changes.name), replace(entry.ability, again=False, charges=None)
        if changes.outcomes:
            spell = replace(spell, left_to_gm="")
        if (creature := self.keys.get("creature")) and "summoning" in spell.tags:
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
            f"{text} {self.keys[key]}" for key, text in labels.items() if key in self.keys
        ]:
            yield ". ".join(facts) + "."
        yield from filter(None, (self.keys.get("left_to_gm"),))


class Perils(Struct, frozen=True):
    entries: dict[str, list[Peril]]  # by lower-case name; those of one name differ in CR
    problems: tuple[str, ...] = ()  # why each of the user's broken files is left out


def _entries(kind: PerilKind, path: Path) -> list[Peril]:
    found = []
    for title, value in read_toml(path).items():
        for table in value if isinstance(value, list) else [value]:
            if not isinstance(table, Mapping):
                place = place_of(path, title)
                raise Refusal(f"{place}: an entry opens with its name in [square brackets].")
            found.append(Peril(kind, title, table, path))
    return found


def perils(kind: PerilKind) -> Perils:
    return _perils(kind, users_versions(kind), users_versions("spells", "hazards"))


@lru_cache(maxsize=2)
def _perils(kind: PerilKind, versions: Versions, _drawn_on: Versions) -> Perils:
    """A user's trap replaces ours of the same name and CR, and a hazard ours of its name."""
    latest: dict[tuple[str, str | None], Peril] = {}
    problems = []
    for path in (*files_of(OURS, kind), *(path for path, *_ in versions)):
        try:
            latest |= {(x.name, x.cr if kind == "traps" else None): x for x in _entries(kind, path)}
        except Refusal as refusal:
            problems.append(printable(str(refusal)))
    entries: dict[str, list[Peril]] = {}
    for each in latest.values():
        entries.setdefault(each.name, []).append(each)
    return Perils(entries, tuple(problems))
