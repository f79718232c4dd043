"""The library's entries, each known by name without being parsed, and the index that keeps them."""

import json
import os
import re
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from rules.model.sheet import Sheet
from rules.refusal import Refusal
from tracker.content.bestiary import varieties, variety_of
from tracker.content.starters import starter_sheet, starter_tables
from tracker.importers.disk import load_text
from tracker.importers.names import name_words, play_words
from tracker.importers.precedence import enriched, says_no_more_than
from tracker.importers.toml_files import read_toml, sheet_toml
from tracker.system.text import printable
from tracker.system.toml import parse_toml
from tracker.system.writing import replacing

_INDEX = ".index"
# A change to any file in these folders may change the sheet that an entry stands for.
_MAKERS = (
    *("rules/model", "tracker/sheets", "tracker/importers"),
    *("tracker/content/creatures", "tracker/content/monsters", "tracker/content/spells"),
)
_IMPORTED = re.compile(r'# Imported from (?P<file>".*") by reader (?P<reader>[0-9]{1,9})\.')

READER_VERSION = 5  # Raise it when the importers read more from the same page. Release 1's is 1.


class Provenance(NamedTuple):
    """Where an entry's file came from. Release 1 left it unrecorded whether kept or imported."""

    kind: Literal["imported", "kept", "edited", "unrecorded"]
    quoted_name: str | None = None  # of the file that it was imported from
    reader: int | None = None

    @property
    def is_outdated(self) -> bool:
        return self.kind == "unrecorded" or (self.reader or READER_VERSION) < READER_VERSION


class Entry(msgspec.Struct, array_like=True):
    name: str
    file: str = ""  # empty in the starter set
    version: tuple[int, ...] = ()  # of the file
    provenance: Provenance = Provenance("kept")
    loaded: Sheet | str | None = None  # once it has been read: the sheet, or why it is broken
    base: "Entry | None" = None  # the creature that it is a variety of, with no file of its own

    @property
    def words(self) -> tuple[str, ...]:
        return name_words(self.name)

    def load(self) -> Sheet | str:
        if self.loaded is None and self.base:
            base = self.base.load()
            self.loaded = base if isinstance(base, str) else variety_of(base, self.name)
        elif self.loaded is None:
            self.loaded = self._over_starter() if self.file else _starter(self.name)
        return self.loaded

    def _over_starter(self) -> Sheet | str:
        """Adds an import of the same creature to the starter. Any other entry replaces it."""
        sheet, name = read_entry(Path(self.file)), starter_names().get(play_words(self.name))
        imported = self.provenance.kind in ("imported", "unrecorded")
        if (
            name
            and imported
            and isinstance(sheet, Sheet)
            and says_no_more_than(sheet, _starter(name))
        ):
            return enriched(_starter(name), sheet)
        return sheet


_starter = cache(starter_sheet)


@cache
def starter_names() -> dict[tuple[str, ...], str]:
    return {play_words(name): name for name in starter_tables()}


def entries_in(folder: Path, known: list[Entry]) -> list[Entry]:
    """Returns the folder's entries and the starters beside them. Those that are `known` stay."""
    try:
        files = [
            file for file in os.scandir(folder) if re.fullmatch(r"(?i)[^.].*\.toml", file.name)
        ]
    except FileNotFoundError:
        files = []
    except OSError as error:
        raise Refusal(f"The library at {folder} can't be read: {error.strerror}.") from None
    as_known = {(entry.file or entry.name, entry.version): entry for entry in known}
    entries = []
    for file in filter(os.DirEntry.is_file, files):
        version = (file.inode(), file.stat().st_mtime_ns, file.stat().st_size)
        entries.append(as_known.get((file.path, version)) or _entry(Path(file), version))
    covered = {play_words(entry.name) for entry in entries}
    names = (name for words, name in starter_names().items() if words not in covered)
    entries += (as_known.get((name, ())) or Entry(name) for name in names)
    by_words = {play_words(entry.name): entry for entry in entries}
    for name, of in varieties().items():
        if (base := by_words.get(play_words(of))) and play_words(name) not in by_words:
            entries.append(
                as_known.get((name, base.version)) or Entry(name, "", base.version, base=base)
            )
    return sorted(entries, key=lambda entry: (entry.name.casefold(), entry.file))


def _entry(path: Path, version: tuple[int, ...]) -> Entry:
    """Makes the entry, which goes by the file's name if it is too broken to have its own."""
    name = ""
    with suppress(Refusal):
        if line := re.search(r"(?im)^[ \t]*+name[ \t]*+(=.{0,300})", load_text(path)):
            name = str(parse_toml(f"name {line[1].strip()}")["name"])
    return Entry(printable(name or path.stem).strip(), str(path), version, provenance_of(path))


def read_entry(path: Path) -> Sheet | str:
    """Returns the file's sheet, or why it is broken."""
    try:
        first, *others = read_toml(load_text(path))
        if others:
            raise Refusal("a library entry holds one creature. Use 'library add' on this file.")
    except Refusal as refusal:
        return printable(f"{path}: {refusal}")
    return first.sheet


def read_index(folder: Path) -> list[Entry]:
    """Returns the entries as this program last read them. A lost index costs only time."""
    with suppress(OSError, ValueError):
        stamp, _, entries = (folder / _INDEX).read_bytes().partition(b"\n")
        if stamp == _stamp():
            return msgspec.json.decode(entries, type=list[Entry])
    return []


def write_index(folder: Path, entries: list[Entry]) -> None:
    with suppress(OSError), replacing(folder / _INDEX) as file:
        file.write(b"\n".join((_stamp(), msgspec.json.encode(entries))))


@cache
def _stamp() -> bytes:
    files = (file for name in _MAKERS for file in os.scandir(Path(__file__).parents[2] / name))
    return b"%d" % sum(file.stat().st_mtime_ns for file in files if file.is_file())


def entry_text(sheet: Sheet, source: Path | None) -> str:
    """Returns the file's text, which opens with its `source` or says that the GM kept it."""
    body = sheet_toml(sheet)
    provenance = "Kept by the GM"
    if source:
        provenance = f"Imported from {json.dumps(source.name)} by reader {READER_VERSION}"
    return f"# {provenance}. Yours to edit. Checksum {_checksum(body)}\n{body}"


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


def _checksum(body: str) -> str:
    return f"{zlib.crc32(body.encode()):08x}"
