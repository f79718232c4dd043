"""The creatures that come with Roundkeeper. Each becomes a sheet only when it is asked for."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from rules.model.base import SAVES, SCORES
from rules.model.sheet import Sheet
from tracker.content.bestiary import entry_for
from tracker.content.kinds import with_advancement
from tracker.sheets.keys import build_sheet
from tracker.system.toml import read_toml

_FOLDER = Path(__file__).with_name("creatures")
# In `figures`, each of these stands for several keys, with their values parted by slashes.
_GROUPS = {"ac": ("ac", "touch", "flat"), "saves": SAVES, "scores": SCORES}


@cache
def starter_tables() -> dict[str, Any]:
    files = sorted(_FOLDER.glob("*.toml"))
    return {name: table for path in files for name, table in read_toml(path).items()}


def starter_sheet(name: str) -> Sheet:
    keys = keys_in(starter_tables()[name])
    entry = entry_for(keys.pop("printed_as", name))
    sheet = with_advancement(build_sheet(name, keys))
    return entry.given_to(sheet) if entry else sheet


def keys_in(table: Mapping[str, Any]) -> dict[str, str]:
    keys = {key: "\n".join(each) if isinstance(each, list) else each for key, each in table.items()}
    for figure in keys.pop("figures", "").split():
        key, _, value = figure.partition("=")
        if key in _GROUPS:
            keys.update(zip(_GROUPS[key], value.split("/"), strict=True))
        else:
            keys[key] = value
    return keys
