"""The one TOML reader, for settings, content and creatures alike."""

import re
from pathlib import Path
from typing import Any

from rules.refusal import Refusal

MAX_SETTINGS_FILE = 2**20
_MOST_DOTS = 300  # outside the strings of a line; tomllib takes quadratic time over a dotted key
_STRING = r"'[^']*+'?" + r'|"(?:[^"\\]|\\.)*+"?'


def parse_toml(text: str) -> dict[str, Any]:
    import tomllib  # Slow to import, and most starts read no TOML.

    for number, line in enumerate(text.split("\n"), 1):
        if line.count(".") > _MOST_DOTS and re.sub(_STRING, "", line).count(".") > _MOST_DOTS:
            raise Refusal(f"line {number}: this line is too long to be a key and its value.")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise Refusal("this is not valid TOML: it is nested too deeply.") from None
    except ValueError as error:
        hint = " Put text, dice and lists such as 4/3/2 in quotes."
        unquoted = re.match("Invalid value|Expected newline", str(error))
        raise Refusal(f"this is not valid TOML: {error}.{hint if unquoted else ''}") from None


def read_settings_text(path: Path) -> str:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(MAX_SETTINGS_FILE + 1)
        if len(text) > MAX_SETTINGS_FILE:
            raise Refusal(f"{path} is past the limit of 1 MB.")
        return text.replace("\xa0", " ")  # as text copied from a web page has
    except UnicodeDecodeError:
        raise Refusal(f"{path} is not UTF-8. Save it as UTF-8.") from None
    except OSError as error:
        raise Refusal(f"Can't read {path}: {error.strerror}.") from None


def read_toml(path: Path) -> dict[str, Any]:
    text = read_settings_text(path)
    try:
        return parse_toml(text)
    except Refusal as refusal:
        raise Refusal(f"{path}: {refusal}") from None


def place_of(path: Path, *keys: str) -> str:
    """Names the file and the line that sets a key. Each key is looked for below the last."""
    lines, found = read_settings_text(path).split("\n"), 0
    for key in keys:
        setter = re.compile(rf"""\s*\[?["']?{re.escape(key)}["']?\s*[=\]]""")
        below = enumerate(lines[found:], start=found + 1)
        found = next((number for number, line in below if setter.match(line)), found)
    return f"{path}, line {found}" if found else str(path)
