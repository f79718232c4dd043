"""The GM's own effects, as kept in `effects.toml`."""

from functools import lru_cache
from pathlib import Path

import msgspec
from msgspec.structs import replace

from rules.limits import MAX_NUMBER
from rules.model.effect import Effect
from rules.model.sheet import Damage
from rules.refusal import Refusal
from tracker.grammar import values
from tracker.grammar.terms import read_kinds, read_modifiers
from tracker.sheets.keys import read_name
from tracker.system.folders import config_folder
from tracker.system.text import printable
from tracker.system.toml import place_of, read_toml


class _Written(msgspec.Struct, forbid_unknown_fields=True):
    modifiers: str = ""
    duration: str | None = None
    conditions: list[str] = []
    temp_hp: int = 0
    each_turn: str | None = None


class OwnEffect(msgspec.Struct, frozen=True):
    effect: Effect
    seconds: int | None
    by_level: bool

    def seconds_at(self, level: int) -> int | None:
        return self.seconds * level if self.seconds and self.by_level else self.seconds


def load_effects() -> dict[str, OwnEffect]:
    path = config_folder() / "effects.toml"
    return _read(path, path.stat().st_mtime_ns) if path.exists() else {}


@lru_cache(maxsize=1)
def _read(path: Path, _modified: int) -> dict[str, OwnEffect]:
    effects = {}
    for name, table in read_toml(path).items():
        try:
            effects[read_name(name)] = _own_effect(
                read_name(name), msgspec.convert(table, _Written, strict=False)
            )
        except (Refusal, msgspec.ValidationError) as error:
            raise Refusal(printable(f"{place_of(path, name)}, [{name}]: {error}")) from None
    return effects


def _own_effect(name: str, written: _Written) -> OwnEffect:
    effect = Effect(
        name,
        modifiers=read_modifiers(written.modifiers.replace(",", " ").split()),
        conditions=tuple(read_name(each).lower() for each in written.conditions),
        temp_hp=values.read_number(str(written.temp_hp), "temp_hp", 0, MAX_NUMBER),
    )
    if written.each_turn:
        amount, _, kinds = written.each_turn.strip().partition(" ")
        effect = replace(
            effect, recurring=Damage(values.read_amount(amount), read_kinds(printable(kinds)))
        )
    length, _, per = (written.duration or "").replace(" ", "").lower().partition("/")
    if per not in ("", "level"):
        raise Refusal("a duration is like 5r, or 1m/level.")
    return OwnEffect(effect, values.read_duration(length) if length else None, bool(per))
