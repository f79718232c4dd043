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

READER_VERSION = 4  # Raise it when the importers read more from the same page. Release 1's is 1.


class Provenance(NamedTuple):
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
    """Adds an import of the same creature to the starter. Any other entry replaces it."""

    def load() -> Sheet:
        sheet = entry.load()
        imported = entry.path and provenance_of(entry.path).kind in ("imported", "unrecorded")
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
    """Makes the entry, which goes by the file's name if it is too broken to have its own."""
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
    """Returns the file's text, which opens with its `source` or says that the GM kept it."""
    body = sheet_toml(sheet)
    provenance = "Kept by the GM"
    if source:
        provenance = f"Imported from {quoted_name(source)} by reader {READER_VERSION}"
    return f"# {provenance}. Yours to edit. Checksum {_checksum(body)}\n{body}"


def quoted_name(source: Path) -> str:
    return json.dumps(source.name)


def provenance_of(path: Path) -> Provenance:
    try:
        first_line, _, body = load_text(path).partition("\n")
    except Refusal:
        return Provenance("edited")
    if not first_line.endswith(f"Checksum {_checksum(body)}"):
        return Provenance("edited")
    if imported := _IMPORTED.match(first_line):
        return Provenance("imported", imported["file"], int(imported["reader"]))
    return Provenance("kept" if first_line.startswith("# Kept") else "unrecorded")


def is_outdated(path: Path) -> bool:
    provenance = provenance_of(path)
    return provenance.kind == "unrecorded" or (provenance.reader or READER_VERSION) < READER_VERSION


def _checksum(body: str) -> str:
    return f"{zlib.crc32(body.encode()):08x}"
