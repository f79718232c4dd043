"""Entries whose values go by steps and have blanks, as templates and ready-made foes do."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from math import inf
from typing import Any

from rules.refusal import Refusal
from tracker.content.catalogue import OURS, Versions, files_of, name_in, users_versions
from tracker.system.toml import place_of, read_toml

Keys = dict[str, Any]


def tables_of(stem: str) -> dict[str, Keys]:
    """Returns our entries with the user's keys over theirs, read anew if a file has changed."""
    return _tables(stem, users_versions(stem))


@lru_cache(maxsize=8)
def _tables(stem: str, users: Versions) -> dict[str, Keys]:
    found: dict[str, Keys] = {}
    for path in (*files_of(OURS, stem), *(path for path, *_ in users)):
        for title, keys in read_toml(path).items():
            if not isinstance(keys, dict):
                place = place_of(path, title)
                raise Refusal(f"{place}: an entry opens with its name in [square brackets].")
            own = {key.lower(): value for key, value in keys.items()}
            found[name_in(title)] = found.get(name_in(title), {}) | own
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
