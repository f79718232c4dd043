"""The usual figures, which a stat block leaves unsaid because they hold for all of a kind."""

from functools import cache
from pathlib import Path
from typing import Any

from tracker.system.toml import read_toml


def usual(kind: str) -> dict[str, Any]:
    """Returns a table of `usual.toml`, or an empty one."""
    table: dict[str, Any] = _tables("usual.toml").get(kind, {})
    return table


def wordings(kind: str) -> dict[str, Any]:
    """Returns a table of the patterns by which other books' abilities are read."""
    table: dict[str, Any] = _tables("wordings.toml")[kind]
    return table


@cache
def _tables(file: str) -> dict[str, Any]:
    return read_toml(Path(__file__).with_name(file))
