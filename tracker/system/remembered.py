"""What the program remembers between runs: the theme and the campaign last used."""

from tracker.system.folders import data_folder


def recall(what: str) -> str | None:
    try:
        return (data_folder() / f"last-{what}").read_text("utf-8", "surrogateescape") or None
    except OSError:
        return None


def remember(what: str, value: str) -> None:
    """Saves the value in the data folder, since only the user writes to the config folder."""
    data_folder().mkdir(parents=True, exist_ok=True)
    (data_folder() / f"last-{what}").write_text(value, "utf-8", "surrogateescape")
