"""The usual figures, which a stat block leaves unsaid because they hold for all of a kind."""

from functools import cache
from pathlib import Path
from typing import Any

from tracker.system.toml import read_toml


def usual(kind: str) -> dict[str, Any]:
    """Returns a table of `usual.toml`, or an empty one."""
    table: dict[str, Any] = _tables("usual.toml").get(kind, {})
    return table


def stand_ins() -> dict[str, Any]:
    """Returns our own entries for abilities that are too intricate to read, by creature."""
    return _tables("stand_ins.toml")


@cache
def _tables(file: str) -> dict[str, Any]:
    return read_toml(Path(__file__).with_name(file))
