"""Themes: the built-in ones and the user's, from TOML files of one format."""

from contextlib import suppress
from pathlib import Path

from rich.style import Style
from textual.color import Color, ColorParseError

import themes
from rules.refusal import Refusal, did_you_mean
from tracker.system.folders import config_folder
from tracker.system.toml import place_of, read_toml

COLOURS = (
    *("background", "bar", "selection", "frame", "text", "quiet", "accent"),
    *("party", "foe", "good", "warning", "danger"),
)
_BUILT_IN = Path(themes.__file__).parent
_LOG_TONES = {"plain": "text", "heading": "accent bold", "turn": "text bold"}
_IN_ASCII = str.maketrans(
    {
        "→": "->",
        "←": "<-",
        "↑": "^",
        "↓": "v",
        "…": "...",
        "·": "|",
        "─": "-",
        "│": "|",
        "┬": "+",
        "├": "+",
        "▸": ">",
        "◂": "<",
        "×": "x",
        "±": "+/-",
        "≤": "<=",
        "≥": ">=",
        "›": ">",
    }
    | dict(zip("▁▂▃▄▅▆━╌", "_.-=*##.", strict=True))
)


class Theme:
    def __init__(self, name: str, colours: dict[str, Color], *, ascii_only: bool) -> None:
        self.name, self.colours, self.ascii_only = name, colours, ascii_only
        # A camera needs a QR code in black and white, whatever the theme.
        self._styles = {("code", "background"): Style(color="#ffffff", bgcolor="#000000")}

    def glyphs(self, text: str) -> str:
        return text.translate(_IN_ASCII) if self.ascii_only else text

    def style(self, tone: str, background: str = "background") -> Style:
        """Styles a tone: a colour's name or a tone of the log, then perhaps `bold` or `reverse`."""
        if (tone, background) not in self._styles:
            name, *attributes = _LOG_TONES.get(tone, tone).split()
            ink, paper = self.colours[name].rich_color, self.colours[background].rich_color
            # With no colour of its own, a selection must still show.
            inverted = (
                background == "selection" and self.colours[background] == self.colours["background"]
            )
            self._styles[tone, background] = Style(
                color=None if ink.is_default or inverted else ink,
                bgcolor=None if paper.is_default else paper,
                bold="bold" in attributes or None,
                reverse="reverse" in attributes or inverted or None,
            )
        return self._styles[tone, background]


def theme_files() -> dict[str, Path]:
    """Finds every theme. A user's takes the place of a built-in one of its name."""
    folders = (_BUILT_IN, config_folder() / "themes")
    return {path.stem: path for folder in folders for path in sorted(folder.glob("*.toml"))}


def load_theme(name: str) -> Theme:
    files = theme_files()
    if name not in files:
        raise Refusal(f"There is no theme '{name}'.{did_you_mean(name, files)}")
    return _read(files[name])


def built_in_theme(name: str) -> Theme:
    return _read(_BUILT_IN / f"{name}.toml")


def theme_warnings() -> list[str]:
    warnings = []
    for path in theme_files().values():
        try:
            if path.parent != _BUILT_IN:
                _read(path)
        except Refusal as refusal:
            warnings.append(str(refusal))
    return warnings


def _read(path: Path) -> Theme:
    table = read_toml(path)
    own, ascii_only = table.pop("colours", {}), table.pop("ascii", None)
    base = str(table.pop("base", "dark")).lower()
    if table:
        key = next(iter(table))
        advice = did_you_mean(key, ("base", "ascii", "colours"))
        raise Refusal(f"{place_of(path, key)}: there is no key '{key}'.{advice}")
    if not isinstance(own, dict) or not isinstance(ascii_only, bool | None):
        key = "ascii" if isinstance(own, dict) else "colours"
        raise Refusal(f"{place_of(path, key)}: ascii is true or false, and [colours] is a table.")
    colours = {name.lower(): _colour(path, name, text) for name, text in own.items()}
    if len(colours) == len(COLOURS):
        return Theme(path.stem, colours, ascii_only=bool(ascii_only))
    if base not in [each.stem for each in _BUILT_IN.glob("*.toml")]:
        raise Refusal(f"{place_of(path, 'base')}: base names a built-in theme, such as dark.")
    parent = built_in_theme(base)
    return Theme(
        path.stem,
        parent.colours | colours,
        ascii_only=parent.ascii_only if ascii_only is None else ascii_only,
    )


def _colour(path: Path, name: str, text: object) -> Color:
    if name.lower() not in COLOURS:
        raise Refusal(
            f"{place_of(path, name)}: there is no colour '{name}'.{did_you_mean(name, COLOURS)}"
        )
    with suppress(ColorParseError, ValueError):
        return Color.parse(str(text).lower())
    raise Refusal(f'{place_of(path, name)}: {text!r} is no colour. Try "#e5b567" or "ansi_red".')
