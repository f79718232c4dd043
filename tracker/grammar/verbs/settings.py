"""The campaign's settings."""

from typing import Any

import msgspec
from msgspec.structs import replace

from rules.limits import MAX_BONUS
from rules.model.commands import ChangeSetting
from rules.model.settings import Settings
from rules.refusal import Refusal
from tracker.grammar import values
from tracker.grammar.arguments import Arguments
from tracker.grammar.requests import Report
from tracker.grammar.verb import Verbs
from tracker.sheets.keys import read_name
from tracker.views.settings import SETTINGS, settings_lines

VERBS = Verbs()
_SWITCH = {"on": True, "off": False, "yes": True, "no": False, "true": True, "false": False}
_OTHER_NAMES = {"spell": "spell_dcs", "stabilize_chance": "stabilise_chance"}


@VERBS.add(
    "setting [NAME VALUE]",
    "List the campaign's settings, or change one.",
    "setting dice players",
    aliases=("settings",),
    words=SETTINGS,
)
def _setting(args: Arguments) -> ChangeSetting | Report:
    settings = args.state.settings
    if len(args.options) == 1 and not args.left:
        key, token = args.options.popitem()  # `setting dice=players` means the same.
        args.left = [replace(token, items=(key,)), token]
    if not args.left:
        return Report("Settings", lambda _: settings_lines(settings))
    word = args.word("a setting").lower()
    name = values.pick(_OTHER_NAMES.get(word, word), SETTINGS, "setting")
    choices = SETTINGS[name][0]
    args.require(f"a value: {choices}")
    if name in ("spell_dcs", "forms"):
        return ChangeSetting(name, _with_entry(args, name, dict(getattr(settings, name))))
    text = args.word("a value").lower()
    value = _value(name, text)
    try:
        msgspec.convert({name: value}, Settings)
    except msgspec.ValidationError:
        raise Refusal(f"{name} takes {choices}, not '{text[:40]}'.") from None
    return ChangeSetting(name, value)


def _value(name: str, text: str) -> Any:
    if name == "level_dcs":
        dcs = text.replace(",", "/").split("/")
        return [values.read_number(dc, "A DC", 0, MAX_BONUS) for dc in dcs]
    if name == "near_death":
        return {"off": "nobody", "on": "party"}.get(text, text)
    return int(text) if values.is_number(text) else _SWITCH.get(text, text)


def _with_entry(args: Arguments, setting: str, entries: dict[str, int]) -> list[tuple[str, int]]:
    name = args.phrase(SETTINGS[setting][0], until=lambda _: len(args.left) == 1).lower()
    if args.flag("-"):
        del entries[values.pick(name, entries, "entry of that setting")]
    else:
        lowest = -MAX_BONUS if setting == "forms" else 0
        entries[read_name(name)] = args.number("the number", lowest)
    return list(entries.items())
