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
from tracker.grammar.requests import ListSettings
from tracker.grammar.verb import Verbs
from tracker.sheets.keys import read_name

VERBS = Verbs()
# Each setting's values, and its meaning.
SETTINGS = {
    "dice": (
        "program|players|totals",
        "whether the program rolls for the party, or asks for players' dice or totals",
    ),
    "group_initiative": ("off|on", "foes of one kind share one initiative roll"),
    "death_at": ("-10|N|con", "the hit points at which a creature dies"),
    "stabilise_chance": ("10|N", "the per cent chance each round that the dying stabilise"),
    "massive_damage": ("on|off", "50 damage in one hit calls for a save"),
    "near_death": ("party|everyone|nobody", "who is debilitated by dropping below 0 hp"),
    "mental_rounding": (
        "loss|result",
        "how debilitation rounds a mental score: 16 to 11, or to 10",
    ),
    "broken_rest": ("restart|add", "whether a broken rest starts over, or its hours add up"),
    "heal_spell": ("full|usual", "whether the heal spell works in full on the debilitated"),
    "energy_drain": ("on|off", "whether negative levels can be bestowed"),
    "critical_temp_hp": ("10|5", "the temporary hp for each level that a critical hit drains"),
    "spell_drain": ("on|off", "whether dynamic casters save against drain"),
    "control_offset": ("-10|N", "what is added to the casting DC to give the Control DC"),
    "level_dcs": ("15/20/...", "casting DCs for spell levels 0 to 9"),
    "spell_dcs": ("NAME DC", "the casting DC of one spell; - as the DC removes it"),
    "forms": ("NAME CHANGE", "what a form of casting adds to the DC; - removes the form"),
}
_SWITCH = {"on": True, "off": False, "yes": True, "no": False, "true": True, "false": False}
_OTHER_NAMES = {"spell": "spell_dcs", "stabilize_chance": "stabilise_chance"}


@VERBS.add(
    "setting [NAME VALUE]",
    "List the campaign's settings, or change one.",
    "setting dice players",
    aliases=("settings",),
    words=SETTINGS,
)
def _setting(args: Arguments) -> ChangeSetting | ListSettings:
    settings = args.state.settings
    if len(args.options) == 1 and not args.left:
        key, token = args.options.popitem()  # `setting dice=players` means the same.
        args.left = [replace(token, items=(key,)), token]
    if not args.left:
        return ListSettings()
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
