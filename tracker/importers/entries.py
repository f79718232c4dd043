"""The library's entries, known by name without being parsed."""

import json
import os
import re
import tomllib
import zlib
from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Literal, NamedTuple

from rules.model.sheet import Sheet
from rules.refusal import Refusal
from tracker.importers.disk import load_text
from tracker.importers.names import name_words, play_name
from tracker.importers.toml_files import creature_tables, read_table, read_toml, sheet_toml
from tracker.system.text import printable

_STARTER_SET = Path(__file__).with_name("starter.toml")
_IMPORTED = re.compile(r'# Imported from (?P<file>".*") by reader (?P<reader>[0-9]{1,9})\.')

READER_VERSION = 2  # Raise it when the importers read more from the same page. Release 1's is 1.


class Origin(NamedTuple):
    """Where an entry's file came from. Release 1 left it unrecorded whether kept or imported."""

    kind: Literal["imported", "kept", "edited", "unrecorded"]
    quoted_name: str | None = None  # of the file that it was imported from
    reader: int | None = None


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
            yield user_entry(file)


def user_entry(file: Path | os.DirEntry[str]) -> LibraryEntry:
    status = file.stat()
    return _cached_entry(os.fspath(file), (status.st_ino, status.st_mtime_ns, status.st_size))


@lru_cache(maxsize=8192)
def _cached_entry(file: str, _version: tuple[int, ...]) -> LibraryEntry:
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


def entry_text(sheet: Sheet, source: Path | None) -> str:
    """A file that opens by saying where it came from. With no `source`, it is the GM's own."""
    body = sheet_toml(sheet)
    origin = "Kept by the GM"
    if source:
        origin = f"Imported from {quoted_name(source)} by reader {READER_VERSION}"
    return f"# {origin}. Yours to edit. Checksum {_checksum(body)}\n{body}"


def quoted_name(source: Path) -> str:
    return json.dumps(source.name)


def origin_of(path: Path) -> Origin:
    try:
        first_line, _, body = load_text(path).partition("\n")
    except Refusal:
        return Origin("edited")
    if not first_line.endswith(f"Checksum {_checksum(body)}"):
        return Origin("edited")
    if imported := _IMPORTED.match(first_line):
        return Origin("imported", imported["file"], int(imported["reader"]))
    return Origin("kept" if first_line.startswith("# Kept") else "unrecorded")


def _checksum(body: str) -> str:
    return f"{zlib.crc32(body.encode()):08x}"
