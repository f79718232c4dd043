"""Whether there is a terminal to draw on."""

import os
import sys

from rules.refusal import Refusal


def require_terminal(instead: str) -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal(
            f"The screen needs a terminal; over SSH, use ssh -t. Without one, use {instead}."
        )
    if os.environ.get("TERM", "dumb") in ("", "dumb"):
        raise Refusal(
            f"This terminal can't draw the screen (TERM is dumb or unset). Use {instead}."
        )
