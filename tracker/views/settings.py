"""A campaign's settings, with what each one means."""

from rules.model.settings import Settings
from tracker.views.lines import Line

# Each setting's values, and its meaning.
SETTINGS = {
    "dice": ("program|players", "who rolls the party's dice on the screen"),
    "group_initiative": ("off|on", "foes of one kind share one initiative roll"),
    "death_at": ("-10|N|con", "the hit points at which a creature dies"),
    "stabilise_chance": ("10|N", "the d% at or under which the dying stabilise"),
    "massive_damage": ("on|off", "50 damage in one hit calls for a save"),
    "near_death": ("party|everyone|nobody", "whom a fall debilitates"),
    "mental_rounding": (
        "loss|result",
        "what is rounded down when a third goes: 16 to 11, or to 10",
    ),
    "broken_rest": ("restart|add", "whether a broken rest starts over, or its hours add up"),
    "heal_spell": ("full|usual", "what the heal spell gives the debilitated"),
    "energy_drain": ("on|off", "whether negative levels can be bestowed"),
    "critical_temp_hp": ("10|5", "the drainer's gain for each level on a critical hit"),
    "spell_drain": ("on|off", "whether dynamic casters save against drain"),
    "control_offset": ("-10|N", "the Control DC, from the casting DC"),
    "level_dcs": ("15/20/...", "casting DCs for spell levels 0 to 9"),
    "spell_dcs": ("NAME DC", "the casting DCs of named spells; - forgets one"),
    "forms": ("NAME CHANGE", "forms, and what each does to the DC; - forgets one"),
}


def setting_value(settings: Settings, name: str) -> str:
    value = getattr(settings, name, "unknown")
    if isinstance(value, bool):
        return "on" if value else "off"
    if name == "level_dcs":
        return "/".join(map(str, value))
    if isinstance(value, tuple):
        return ", ".join(f"{key} {number}" for key, number in value) or "none"
    return str(value)


def settings_lines(settings: Settings) -> list[Line]:
    return [
        line
        for name, (values, meaning) in SETTINGS.items()
        for line in (
            Line(f"{name} = {setting_value(settings, name)}"),
            Line(f"  {values}: {meaning}", "quiet"),
        )
    ]
