"""Starting the app in a real terminal."""

import codecs
import gc
import os
import signal
from collections.abc import Callable
from functools import partial

from textual.drivers import linux_driver

from tracker.ui.app import Roundkeeper
from tracker.ui.modes.mode import Host, Mode


def launch(first_mode: Callable[[Host], Mode]) -> int:
    # All is saved already, and an orderly exit would hang on a terminal that has stalled.
    signal.signal(signal.SIGHUP, signal.SIG_DFL)
    # Textual decodes input strictly, so that one stray byte would end the app.
    vars(linux_driver)["getincrementaldecoder"] = lambda name: partial(
        codecs.getincrementaldecoder(name), "replace"
    )
    app = Roundkeeper(first_mode, default_theme(), remote=_is_remote())
    gc.freeze()  # What was loaded lives as long as the app does.
    gc.enable()
    app.run()
    return app.return_code or 0


def _is_remote() -> bool:
    return bool(os.environ.get("SSH_CONNECTION"))


def default_theme() -> str:
    """The terminal's own colours, where it has few or where every byte crosses a network."""
    many_colours = "256" in os.environ.get("TERM", "") or os.environ.get("COLORTERM")
    plain = os.environ.get("NO_COLOR") or _is_remote()
    return "dark" if many_colours and not plain else "16-colour"
