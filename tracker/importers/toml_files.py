"""Our own format: the keys of the `pc` command, as TOML."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import tomli_w

from rules.model.sheet import Sheet
from rules.refusal import Refusal, did_you_mean
from tracker.content.party_keys import every_value, shortest_keys
from tracker.importers.findings import JOINERS, Findings
from tracker.importers.headers import key_for
from tracker.importers.reading import NothingToRead, Reading, check_total
from tracker.importers.records import Record, read_records
from tracker.sheets.keys import KEYS
from tracker.sheets.phrases import split_list
from tracker.system.toml import parse_toml

TomlTable = dict[str, Any]

_JOINERS = JOINERS | {"slots": "/", "class": "/", "scores": "/", "record": ", "}
_BY_LEVEL = ("prepared", "powers", "record")


def read_toml(text: str) -> list[Reading]:
    tables = creature_tables(text)
    lines = text.split("\n")
    records = [
        _record(table, partial(_line_of, lines, place, len(tables) > 1))
        for place, table in enumerate(tables)
    ]
    return read_records(records, strict=True)


def creature_tables(text: str) -> list[TomlTable]:
    """Finds one creature at the top, a `[[creature]]` list, or tables such as `[Brom]`."""
    document = parse_toml(text)
    tables = [table for name, value in document.items() for table in _tables_in(name, value)]
    if not tables and _is_creature(document):
        tables = [document]
    if not tables:
        raise NothingToRead("there is no creature here. Each needs [[creature]], a name and hp.")
    check_total(len(tables))
    return tables


def _tables_in(name: str, value: object) -> list[TomlTable]:
    if key_for(name) in KEYS:
        return []
    if isinstance(value, list):
        return [table for table in value if isinstance(table, dict)]
    if isinstance(value, dict) and _is_creature(value, by=("hp", "max_hp", "class")):
        return [value if _is_creature(value, by=("name",)) else {"name": name, **value}]
    return []


def _is_creature(table: TomlTable, by: tuple[str, ...] = ("name", "hp", "max_hp")) -> bool:
    return any(key_for(name) in by for name in table)


def _record(table: TomlTable, line_of: Callable[[str], int]) -> Record:
    found = Findings()
    for name, value in table.items():
        key = key_for(name)
        if key is None:
            suggestion = did_you_mean(name, (*KEYS, "name", "count", "side"))
            raise Refusal(f"line {line_of(name)}: there is no key '{name[:40]}'.{suggestion}")
        if key in found.values:
            raise Refusal(f"line {line_of(name)}: {key} is given twice.")
        if text := _text(key, value).strip():
            found.values[key] = text
    return Record(found, line_of)


def _text(key: str, value: object) -> str:
    """Writes a value in the notation, including TOML's own lists and tables."""
    if isinstance(value, dict):
        pairs = (f"{name}: {_listed(item, ', ')}" for name, item in value.items())
        return ("; " if key in _BY_LEVEL else ", ").join(pairs)
    return _listed(value, _JOINERS.get(key, ", "))


def _listed(value: object, joiner: str) -> str:
    return joiner.join(map(_scalar, value if isinstance(value, list) else [value]))


def _scalar(value: object) -> str:
    too_long = isinstance(value, int) and abs(value) > 10**18
    return "[...]" if too_long or isinstance(value, list | dict) else str(value)


def _line_of(lines: list[str], place: int, several: bool, key: str) -> int:
    """Finds the key's line under the creature's own header, as tomllib keeps no places."""
    headers = [index for index, line in enumerate(lines) if re.match(r"\s*+\[[^.]*$", line)]
    start = headers[place] if several and place < len(headers) else 0
    for index in range(start, len(lines)):
        name, equals, _ = lines[index].partition("=")
        if equals and key in (name.strip(), key_for(name)):
            return index + 1
        if several and index > start and lines[index].startswith("[["):
            break
    return start + 1


def sheet_toml(sheet: Sheet, keys_of: Callable[[Sheet], dict[str, str]] = every_value) -> str:
    values = keys_of(sheet)
    table = {key: _native(key, values[key]) for key in KEYS if key in values}
    return tomli_w.dumps({"name": sheet.name, **table})


def party_toml(sheets: Iterable[Sheet]) -> str:
    return "\n".join(f"[[creature]]\n{sheet_toml(sheet, shortest_keys)}" for sheet in sheets)


def _native(key: str, text: str) -> object:
    if key in ("notes", "abilities"):
        return text.split("\n")
    if key == "gear":
        return split_list(text)
    return int(text) if re.fullmatch(r"0|-?[1-9][0-9]{0,9}", text) else text
