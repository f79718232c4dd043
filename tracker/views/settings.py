"""A campaign's settings, in words."""

from rules.model.settings import Settings


def setting_value(settings: Settings, name: str) -> str:
    value = getattr(settings, name, "unknown")
    if isinstance(value, bool):
        return "on" if value else "off"
    if name == "level_dcs":
        return "/".join(map(str, value))
    if isinstance(value, tuple):
        return ", ".join(f"{key} {number}" for key, number in value) or "none"
    return str(value)
