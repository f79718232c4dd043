"""The library's entries, known by name without being parsed."""

import os
import re
import tomllib
import zlib
from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from rules.model.sheet import Sheet
from rules.refusal import Refusal
from tracker.importers.disk import load_text
from tracker.importers.names import name_words, play_name
from tracker.importers.toml_files import creature_tables, read_table, read_toml, sheet_toml
from tracker.system.text import printable

_STARTER_SET = Path(__file__).with_name("starter.toml")
_STAMP = "# Yours to edit. Once changed, it is never overwritten unasked. Checksum {:08x}\n"


class LibraryEntry(NamedTuple):
    name: str
    words: tuple[str, ...]
    play_words: tuple[str, ...]
    load: Callable[[], Sheet]
    path: Path | None = None  # None in the starter set


def _entry(name: str, load: Callable[[], Sheet], path: Path | None = None) -> LibraryEntry:
    return LibraryEntry(name, name_words(name), name_words(play_name(name)), cache(load), path)


@cache
def starter_entries() -> tuple[LibraryEntry, ...]:
    tables = creature_tables(_STARTER_SET.read_text("utf-8"))
    return tuple(_entry(table["name"], partial(read_table, table)) for table in tables)


def user_entries(folder: Path) -> Iterator[LibraryEntry]:
    try:
        files = sorted(os.scandir(folder), key=lambda file: file.name)
    except FileNotFoundError:
        return
    except OSError as error:
        raise Refusal(f"The library at {folder} can't be read: {error.strerror}.") from None
    for file in files:
        if file.name.lower().endswith(".toml") and not file.name.startswith(".") and file.is_file():
            status = file.stat()
            yield _user_entry(file.path, (status.st_ino, status.st_mtime_ns, status.st_size))


@lru_cache(maxsize=8192)
def _user_entry(file: str, _version: tuple[int, ...]) -> LibraryEntry:
    """Cached until the file changes. One too broken to have a name goes by the file's."""
    path = Path(file)
    try:
        line = re.search(r"(?im)^[ \t]*+name[ \t]*+(=.{0,300})", load_text(path))
        name = str(tomllib.loads(f"name {line[1].strip()}")["name"]) if line else ""
    except (Refusal, ValueError):
        name = ""
    return _entry(printable(name or path.stem).strip(), partial(_load, path), path)


def _load(path: Path) -> Sheet:
    try:
        first, *others = read_toml(load_text(path))
        if others:
            raise Refusal("a library entry holds one creature. Use 'library add' on this file.")
    except Refusal as refusal:
        raise Refusal(printable(f"{path}: {refusal}")) from None
    return first.sheet


def entry_text(sheet: Sheet) -> str:
    return _stamped(sheet_toml(sheet))


def is_edited(path: Path) -> bool:
    """Whether the file is anything but what the library wrote."""
    try:
        text = load_text(path)
    except Refusal:
        return True
    return text != _stamped(text.partition("\n")[2])


def _stamped(body: str) -> str:
    return _STAMP.format(zlib.crc32(body.encode())) + body
