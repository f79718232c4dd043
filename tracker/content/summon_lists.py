"""The lists of the summoning spells."""

from functools import cache
from pathlib import Path

from tracker.system.toml import read_toml


@cache
def summon_list(title: str) -> dict[str, int]:
    """Returns each creature on the `monster` or the `nature` list, with its level there."""
    levels = read_toml(Path(__file__).with_suffix(".toml"))[title]
    return {name.strip(): int(level) for level in levels for name in levels[level].split(",")}
