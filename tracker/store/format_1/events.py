"""Events of format 1, which gave a change's cause and its arithmetic in English."""

import re
from collections.abc import Iterator
from typing import Any

from tracker.store.format_1 import figures
from tracker.store.format_1.figures import Json

_KEPT_CAUSES = (
    "damage", "bleeding", "exertion", "death", "healing", "rest", "regeneration", "level",
)  # fmt: skip
_CAUSES = {
    **{same: same for same in _KEPT_CAUSES},
    "lying untended": "neglect",
    "long-term care": "care",
    "fast healing": "fast-healing",
    "an hour's recovery": "hour",
    "raise dead": "raised",
    "Constitution": "constitution",
    "a higher maximum": "maximum",
    "a lower maximum": "maximum",
    "the GM's word": "set",
}
_REASONS = {
    "halved by the save": "saved",
    "evaded": "evaded",
    "halved by improved evasion": "improved-evasion",
    "leaving # hp": "spared",
    "immune": "immune",
    "# damage reduction": "reduction",
    "# resistance": "resistance",
    "# vulnerable": "vulnerable",
    "nonlethal by regeneration": "regeneration",
    "# from temporary hp": "temp-hp",
    "from temporary hp": "temp-hp",
    "# in full": "in-full",
    "# halved": "halved-past-0",
    "halved to #": "halved-past-0",
    "maximum #": "maximum",
    "capped at #": "cap",
}
_NUMBER = re.compile(r"[+-]?\d+")


def translate_events(events: list[Json]) -> None:
    begun = set()
    for event in events:
        match event["is"]:
            case "add" | "sheet" | "level":
                figures.sheet(event["sheet"])
            case "effect" | "effect-change":
                begun.add(event["effect"]["name"])
                figures.effect(event["effect"])
            case "hp" | "nonlethal":
                event["working"] = list(_working(event.get("working", ""), event.get("amount", 0)))
                event.update(_cause(event["cause"], begun))
            case "checklist":
                event["items"] = figures.chores(event.get("items", []))
            case "encounter":
                figures.recruits(event.get("recruits", []))
            case "resume":
                _state(event["state"])


def _state(state: Json) -> None:
    for creature in state.get("creatures", {}).values():
        figures.sheet(creature["sheet"])
        creature["checklist"] = figures.chores(creature.get("checklist", []))
        for effect in creature.get("effects", []):
            figures.effect(effect)
    for planned in state.get("encounters", {}).values():
        figures.recruits(planned)


def _cause(old: str, begun: set[str]) -> Json:
    """Translates a cause. Any but the fixed ones was the name of an effect."""
    if old in begun:
        return {"cause": "effect", "source": old}
    if old in _CAUSES:
        return {"cause": _CAUSES[old]}
    if old.startswith("end of "):
        return {"cause": "effect-end", "source": old.removeprefix("end of ")}
    return {"cause": "cost" if old == "spell drain" else "damage", "source": old}


def _working(text: str, whole: int) -> Iterator[list[Any]]:
    for step in filter(None, re.split("[,;] ", text)):
        number, shape = _NUMBER.search(step), _NUMBER.sub("#", step)
        amount = int(number[0]) if number and shape != "halved to #" else whole
        if shape in _REASONS:
            yield [_REASONS[shape], amount]
        else:
            yield ["dealt", amount, step.split()[1:]]
