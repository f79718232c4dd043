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

from msgspec.structs import replace

from rules.model.sheet import Sheet
from rules.refusal import Refusal
from tracker.content.starters import starter_sheet, starter_tables
from tracker.importers.disk import load_text
from tracker.importers.names import name_words, play_name
from tracker.importers.precedence import enriched, says_no_more_than
from tracker.importers.toml_files import read_toml, sheet_toml
from tracker.system.text import printable

_IMPORTED = re.compile(r'# Imported from (?P<file>".*") by reader (?P<reader>[0-9]{1,9})\.')

READER_VERSION = 3  # Raise it when the importers read more from the same page. Release 1's is 1.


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
    return tuple(_entry(name, partial(starter_sheet, name)) for name in starter_tables())


@lru_cache(maxsize=512)
def over_starter(entry: LibraryEntry, starter: LibraryEntry) -> LibraryEntry:
    """An import of the same creature adds to the starter. Any other entry takes its place."""

    def load() -> Sheet:
        sheet = entry.load()
        imported = entry.path and origin_of(entry.path).kind in ("imported", "unrecorded")
        if imported and says_no_more_than(sheet, starter.load()):
            return replace(enriched(starter.load(), sheet), name=sheet.name)
        return sheet

    return entry._replace(load=cache(load))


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


def is_outdated(path: Path) -> bool:
    origin = origin_of(path)
    return origin.kind == "unrecorded" or (origin.reader or READER_VERSION) < READER_VERSION


def _checksum(body: str) -> str:
    return f"{zlib.crc32(body.encode()):08x}"
