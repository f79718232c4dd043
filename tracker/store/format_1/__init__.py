"""Records of log format 1, put into today's shapes. No other code knows the old fields."""

import re
from typing import Any

from tracker.store.format_1.commands import command_of_today
from tracker.store.format_1.events import events_of_today

_UNUSED = re.compile(r"Not needed, so ignored: ([a-z]+)=(.+)\.")


def translated(record: dict[str, Any]) -> dict[str, Any]:
    """Translates a record in JSON's built-in types. It may change `record` itself."""
    if record["line"] == "do":
        return _entry(record)
    if record["line"] == "amend":
        return record | {"entries": [_entry(entry) for entry in record["entries"]]}
    return record


def _entry(entry: dict[str, Any]) -> dict[str, Any]:
    if spare := _spare_dice(entry["events"]):
        entry["spare"] = spare
    events_of_today(entry["events"])
    if entry.get("command"):
        entry["command"] = command_of_today(entry["command"])
    return entry


def _spare_dice(events: list[dict[str, Any]]) -> dict[str, Any]:
    """Format 1 kept what was typed and not needed only in the words of a remark."""
    spare: dict[str, Any] = {}
    for event in events:
        if event["is"] == "remark" and (unused := _UNUSED.fullmatch(event["text"])):
            key, values = unused[1], unused[2].split(",")
            if key == "lose":
                spare["lose"] = values
            else:
                spare.setdefault("typed", {})[key] = [int(value) for value in values]
    return spare
