"""Translates records of log format 1 into format 2, as plain JSON."""

import re
from typing import Any

from tracker.store.format_1.commands import translate_command
from tracker.store.format_1.events import translate_events

_UNUSED = re.compile(r"Not needed, so ignored: ([a-z]+)=(.+)\.")


def translate(record: dict[str, Any]) -> None:
    """Translates a record in place."""
    for entry in record.get("entries", [record] if record["line"] == "do" else []):
        if spare := _spare_dice(entry["events"]):
            entry["spare"] = spare
        translate_events(entry["events"])
        if entry.get("command"):
            translate_command(entry["command"])


def _spare_dice(events: list[dict[str, Any]]) -> dict[str, Any]:
    """Reads the dice that were typed and not needed, which format 1 kept only in a remark."""
    spare: dict[str, Any] = {}
    for event in events:
        if event["is"] == "remark" and (unused := _UNUSED.fullmatch(event["text"])):
            key, values = unused[1], unused[2].split(",")
            if key == "lose":
                spare["lose"] = values
            else:
                spare.setdefault("typed", {})[key] = [int(value) for value in values]
    return spare
