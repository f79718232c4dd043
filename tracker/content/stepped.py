"""Entries whose values go by steps and have blanks, as templates and ready-made foes do."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from math import inf
from typing import Any

from tracker.content.files import Entry, Versions, entries_in, ours_then_users, users_versions

Keys = dict[str, Any]


def tables_of(stem: str) -> dict[str, Keys]:
    """Returns our entries with the user's keys over theirs, read anew if a file has changed."""
    return _tables(stem, users_versions(stem))


@lru_cache(maxsize=8)
def _tables(stem: str, users: Versions) -> dict[str, Keys]:
    found: dict[str, Keys] = {}
    for path in ours_then_users(stem, users):
        for entry in entries_in(path, Entry):
            found[entry.name] = {**found.get(entry.name, {}), **entry.keys}
    return found


def reached(value: object, holds: Callable[[str], bool]) -> list[str]:
    """Returns a value's texts. Of a table's steps that hold, the last counts, but lists add up."""
    return list(_reached(value, holds))


def _reached(value: object, holds: Callable[[str], bool]) -> Iterator[str]:
    if isinstance(value, list):
        for item in value:
            yield from _reached(item, holds)
    elif isinstance(value, Mapping):
        steps = sorted(value, key=lambda step: int(step) if step.isdecimal() else inf)
        values = [value[step] for step in steps if holds(step)]
        lists = [each for each in values if isinstance(each, list)]
        yield from _reached(lists or values[-1:], holds)
    else:
        yield str(value)


def filled(text: str, blank: Callable[[str], str]) -> str:
    """Puts in each `${blank}`."""
    return re.sub(r"\$\{([^{}]*)\}", lambda found: blank(found[1].strip().lower()), text)
