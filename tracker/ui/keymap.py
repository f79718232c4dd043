"""The keys, and the user's changes to them in `keys.toml`."""

import re

from textual.keys import Keys

from rules.refusal import Refusal, did_you_mean
from tracker.system.folders import config_folder
from tracker.system.toml import place_of, read_toml

# Each action's keys, and what it does. tmux takes ctrl+b, and screen ctrl+a. On macOS,
# Terminal sends no shift+up and the system takes ctrl+up, so neither is an action's only key.
ACTIONS = {
    "next": ("", "pass the turn, as Enter does on an empty line"),
    "undo": ("ctrl+z", "undo"),
    "redo": ("ctrl+y", "redo"),
    "complete": ("tab", "complete the word, or offer a likely command"),
    "earlier": ("up", "recall an earlier command"),
    "later": ("down", "recall a later command"),
    "select_up": ("ctrl+t,shift+up,ctrl+up", "select the creature above"),
    "select_down": ("ctrl+n,shift+down,ctrl+down", "select the creature below"),
    "page_up": ("pageup", "scroll back"),
    "page_down": ("pagedown", "scroll forward"),
    "cancel": ("ctrl+c,escape", "clear the line or selection, close, or cancel"),
    "palette": ("ctrl+p", "search the commands"),
    "help": ("f1", "show the help"),
    "sheet": ("f2", "show the selected or current creature's sheet"),
    "library": ("f3", "pick a creature from the library"),
    "agenda": ("f4", "list the saves and endings that are to come"),
    "replay": ("f5", "replay a fight"),
    "rise": ("f6", "add the undead that a slain creature rises as"),
    "details": ("f7", "show or hide every die and sum in the log"),
    "accept": ("ctrl+g", "play the move that a phone has sent"),
    "edit": ("ctrl+o", "put that move in the command line"),
    "decline": ("ctrl+r", "turn that move down"),
    "quit": ("ctrl+q", "quit"),
}
_TYPING_KEYS = ("enter", "ctrl+m", "ctrl+j", "backspace", "ctrl+h", "space")


class Keymap:
    def __init__(self) -> None:
        self.warnings: list[str] = []
        self._keys = {action: _split(keys) for action, (keys, _) in ACTIONS.items()}
        path = config_folder() / "keys.toml"
        try:
            changes = read_toml(path) if path.exists() else {}
        except Refusal as refusal:
            changes, self.warnings = {}, [str(refusal)]
        for action, keys in changes.items():
            try:
                self._rebind(action.lower(), keys)
            except Refusal as refusal:
                self.warnings.append(f"{place_of(path, action)}: {refusal}")
        self._actions = {key: action for action, keys in self._keys.items() for key in keys}

    def _rebind(self, action: str, written: object) -> None:
        if action not in ACTIONS:
            raise Refusal(f"there is no action '{action}'.{did_you_mean(action, ACTIONS)}")
        keys = _split(",".join(map(str, written)) if isinstance(written, list) else str(written))
        for key in keys:
            is_known = key in {each.value for each in Keys} or re.fullmatch(r"alt\+[a-z]", key)
            if key in _TYPING_KEYS or not is_known:
                raise Refusal(f'\'{key}\' can\'t be bound. Try "f9" or "ctrl+n".')
        self._keys = {
            other: [key for key in held if key not in keys] for other, held in self._keys.items()
        }
        self._keys[action] = keys

    def action_of(self, key: str) -> str | None:
        return self._actions.get(key)

    def keys_of(self, action: str) -> list[str]:
        return self._keys[action]

    def label(self, action: str) -> str:
        """Returns an action's key as the footer shows it, or its typed command if it has none."""
        return (
            next(iter(self._keys[action]), action)
            .replace("ctrl+", "^")
            .replace("pageup", "pgup")
            .replace("pagedown", "pgdn")
        )


def _split(keys: str) -> list[str]:
    return [key.replace(" ", "").lower() for key in keys.split(",") if key.strip()]
