"""The content's files, ours and the user's, and what all their entries have in common."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from rules.refusal import Refusal
from tracker.system.folders import config_folder
from tracker.system.text import printable
from tracker.system.toml import place_of, read_toml

OURS = Path(__file__).parent
Versions = tuple[tuple[Path, int, int], ...]  # each file, with what tells that it has changed
Read = TypeVar("Read")


class Entry:
    """One table of a file. `title` is its heading there, by which a fault's line is found."""

    def __init__(self, name: str, table: object, path: Path, title: str) -> None:
        self.name, self._table, self.path, self.title = name, table, path, title

    def checked_table(self) -> Mapping[str, Any]:
        if not isinstance(self._table, Mapping):
            raise self.fault("", "an entry opens with its name in [square brackets].")
        return self._table

    @cached_property
    def keys(self) -> Mapping[str, Any]:
        return {key.lower(): value for key, value in self.checked_table().items()}

    @cached_property
    def texts(self) -> dict[str, str]:
        return {key: as_text(key, value) for key, value in self.keys.items()}

    @property
    def is_ours(self) -> bool:
        return self.path.is_relative_to(OURS)

    def text(self, key: str) -> str:
        return as_text(key, self.keys.get(key, ""))

    def fault(self, key: str, reason: object) -> Refusal:
        place = place_of(self.path, self.title, key or self.title)
        return Refusal(printable(f"{place}, [{self.name}]: {reason}"))

    @contextmanager
    def reading(self, key: str = "") -> Iterator[None]:
        """Gives a refusal inside the block its file and line."""
        try:
            yield
        except Refusal as refusal:
            raise self.fault(getattr(refusal, "key", key), refusal) from None


def as_text(key: str, value: object) -> str:
    """Returns a value as notation. A list's items are joined as that key joins them."""
    if isinstance(value, list):
        joiner = "; " if key in ("does", "on_save") else ", "
        return joiner.join(as_text(key, item) for item in value)
    return printable(str(value))


def name_in(title: str) -> str:
    return " ".join(printable(title).replace("’", "'").split()).lower()


def files_of(folder: Path, stem: str) -> list[Path]:
    """Finds `STEM.toml`, and any TOML files in a folder `STEM`."""
    found = [*folder.glob(f"{stem}.toml"), *sorted(folder.glob(f"{stem}/*.toml"))]
    return [path for path in found if path.is_file()]


def users_versions(*stems: str) -> Versions:
    paths = (path for stem in stems for path in files_of(config_folder(), stem))
    return tuple((path, path.stat().st_mtime_ns, path.stat().st_size) for path in paths)


def ours_then_users(stem: str, users: Versions) -> list[Path]:
    return [*files_of(OURS, stem), *(path for path, *_ in users)]


def entries_in(path: Path, kind: Callable[[str, object, Path, str], Read]) -> list[Read]:
    return [kind(name_in(title), table, path, title) for title, table in read_toml(path).items()]


def read_each(
    paths: Iterable[Path], read: Callable[[Path], Iterable[Read]]
) -> tuple[list[Read], tuple[str, ...]]:
    """Returns all that the files hold, and why each of the user's broken ones is left out."""
    found: list[Read] = []
    problems = []
    for path in paths:
        try:
            found += list(read(path))
        except Refusal as refusal:
            if path.is_relative_to(OURS):
                raise
            problems.append(printable(str(refusal)))
    return found, tuple(problems)
