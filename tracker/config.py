"""The user's own settings: the theme, the keys, and the campaign last used."""

import re
from pathlib import Path
from typing import Any

from rules.refusal import Refusal
from tracker.folders import data_folder

MAX_SETTINGS_FILE = 2**20


def read_toml(path: Path) -> dict[str, Any]:
    import tomllib

    try:
        with path.open("rb") as file:
            data = file.read(MAX_SETTINGS_FILE + 1)
        if len(data) > MAX_SETTINGS_FILE:
            raise Refusal(f"{path} is past the limit of 1 MB.")
        return tomllib.loads(data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise Refusal(f"{path} is not UTF-8. Save it as UTF-8.") from None
    except (ValueError, RecursionError) as error:
        raise Refusal(f"{path}: {error}") from None
    except OSError as error:
        raise Refusal(f"Can't read {path}: {error.strerror}.") from None


def place_of(path: Path, key: str) -> str:
    """The file and the line that sets a key, for a warning about its value."""
    setter = re.compile(rf"""\s*\[?["']?{re.escape(key)}["']?\s*[=\]]""")
    lines = enumerate(path.read_text("utf-8-sig").split("\n"), start=1)
    return next(
        (f"{path}, line {number}" for number, line in lines if setter.match(line)), str(path)
    )


def recall(what: str) -> str | None:
    try:
        return (data_folder() / f"last-{what}").read_text("utf-8", "surrogateescape") or None
    except OSError:
        return None


def remember(what: str, value: str) -> None:
    """Apart from the user's config, which only the user writes."""
    data_folder().mkdir(parents=True, exist_ok=True)
    (data_folder() / f"last-{what}").write_text(value, "utf-8", "surrogateescape")
