"""The rule texts that `library add` stored, found by title or by their words."""

import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Literal, get_args

import msgspec

from rules.refusal import Refusal
from tracker.importers.disk import save_text
from tracker.importers.names import name_words
from tracker.system.folders import data_folder
from tracker.system.text import unaccented

# Of two entries with one title, the kind that stands first here is the likelier one.
Kind = Literal["condition", "spell", "feat", "ability", "combat", "skill", "power", "item", "rule"]
_KINDS = get_args(Kind)
_LONGEST_QUERY = 200


class RuleText(msgspec.Struct, frozen=True, array_like=True):
    title: str
    kind: Kind
    page: str  # the title of the page that it came from
    section: str  # the heading that it stands under, if any
    text: str  # plain paragraphs, a line each; a table's cells are parted by " | "
    key: str  # `title_key` of the title
    minor: bool = False  # a term in bold within a section, with no heading of its own


def title_key(title: str) -> str:
    """Returns a key that ignores word order, case, plurals and apostrophes."""
    return " ".join(sorted(name_words(re.sub("['’]", "", title))))


class RuleTexts:
    """The stored texts. Every call sees the file as it is, decoded once for each version."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or data_folder() / "rule-texts.json"

    def names(self) -> list[str]:
        """Returns each title once."""
        return list(dict.fromkeys(entry.title for entry in self._entries()))

    def find(self, name: str) -> list[RuleText]:
        """Returns the entries of just that title, in any word order. The likeliest is first."""
        key = title_key(name[:_LONGEST_QUERY])
        return [entry for entry in self._entries() if entry.key == key]

    def search(self, query: str) -> list[RuleText]:
        """Finds entries in which each word begins a word: in the title first, then in the text."""
        query = unaccented(query[:_LONGEST_QUERY].casefold())
        stems = title_key(query).split()
        if not stems:
            return []
        in_title = [
            entry for entry in self._entries() if all(f" {s}" in f" {entry.key}" for s in stems)
        ]
        found = set(map(id, in_title))
        words = re.findall(r"[^\W_]{2,}", query) or stems
        in_text = [
            entry
            for entry in self._entries()
            if id(entry) not in found and _holds(f"{entry.title} {entry.text}".casefold(), words)
        ]
        in_title.sort(key=lambda entry: entry.key.count(" "))
        return in_title + sorted(in_text, key=lambda entry: len(entry.text))

    def add(self, entries: Iterable[RuleText]) -> None:
        """Stores the entries, in place of all that came from the same pages before."""
        new = list(entries)
        pages = {entry.page for entry in new}
        kept = [entry for entry in self._entries() if entry.page not in pages]
        ordered = sorted((*kept, *new), key=lambda entry: (entry.minor, _KINDS.index(entry.kind)))
        save_text(self.path, msgspec.json.encode(ordered).decode(), make_folder=True)

    def _entries(self) -> tuple[RuleText, ...]:
        try:
            status = self.path.stat()
            return _decoded(self.path, (status.st_ino, status.st_mtime_ns, status.st_size))
        except FileNotFoundError:
            return ()
        except OSError as error:
            raise Refusal(f"{self.path} can't be read: {error.strerror}.") from None
        except ValueError:
            raise Refusal(
                f"{self.path} is damaged. Delete it, and run 'roundkeeper library add srd' again."
            ) from None


@lru_cache(maxsize=1)
def _decoded(path: Path, _version: tuple[int, ...]) -> tuple[RuleText, ...]:
    return msgspec.json.decode(path.read_bytes(), type=tuple[RuleText, ...])


def _holds(text: str, beginnings: list[str]) -> bool:
    return all(word in text and re.search(rf"\b{word}", text) for word in beginnings)
