"""Starting the app in a real terminal."""

import gc
import os
from collections.abc import Callable

from tracker.ui.app import Roundkeeper
from tracker.ui.modes.mode import Host, Mode


def launch(first_mode: Callable[[Host], Mode]) -> int:
    if not os.environ.get("NO_COLOR"):
        os.environ.pop("NO_COLOR", None)  # An empty one means nothing, but Textual would obey it.
    app = Roundkeeper(first_mode, default_theme(), remote=_is_remote())
    app.once_loaded = _collect_garbage_again
    app.run()
    return app.return_code or 0


def _collect_garbage_again() -> None:
    gc.freeze()  # What was loaded lives as long as the app does.
    gc.enable()


def _is_remote() -> bool:
    return bool(os.environ.get("SSH_CONNECTION"))


def default_theme() -> str:
    """Chooses the terminal's own colours if it has few, or if the GM is connected by SSH."""
    many_colours = "256" in os.environ.get("TERM", "") or os.environ.get("COLORTERM")
    plain = os.environ.get("NO_COLOR") or _is_remote()
    return "dark" if many_colours and not plain else "16-colour"
