"""The keys of live play, as the footer and the help list them."""

from rules.model.state import State
from tracker.grammar.names import names_in
from tracker.grammar.parser import find_verb, is_verb
from tracker.ui.keymap import ACTIONS, Keymap
from tracker.ui.modes.mode import FooterKeys
from tracker.views.lines import Line

_FIRST = {
    "undo": "undo",
    "help": "help",
    "complete": "complete",
    "palette": "commands",
    "quit": "quit",
}
_WITH_ROOM = {
    "select_down": "select",
    "sheet": "sheet",
    "details": "dice",
    "library": "library",
    "agenda": "agenda",
    "replay": "replay",
}


def footer(keymap: Keymap, state: State) -> FooterKeys:
    """Lists the short forms that matter now and then the hot keys, most useful first."""
    hot_keys = [(keymap.label(action), word) for action, word in (_FIRST | _WITH_ROOM).items()]
    if not state.fight:
        return [("p", "pc"), ("a", "add"), ("s", "start"), *hot_keys]
    foes = (each.id for each in state.creatures.values() if each.side == "foe" and not each.death)
    label = next(map(names_in(state).label, foes), "NAME")
    forms = [(f"{label} -5", "hurt"), ("+5", "heal"), ("at", "attack"), ("c", "cond")]
    return [("enter", "next"), *forms, *hot_keys]


def options(typed: str) -> FooterKeys:
    """Lists the words that the verb being typed can take, since a preview hides its syntax."""
    first, space, _ = typed.lstrip().partition(" ")
    words = find_verb(first).options if space and is_verb(first) else []
    return [("", "options:"), *((word, "") for word in words)] if len(words) > 1 else []


def overlay_footer(keymap: Keymap) -> FooterKeys:
    scroll = f"{keymap.label('page_up')} {keymap.label('page_down')}"
    return [("enter", "close"), (scroll, "scroll"), ("type", "to play on")]


def help_preface(keymap: Keymap) -> list[Line]:
    rows = [("enter", "run the command; alone, pass the turn")]
    rows += [(", ".join(keymap.keys_of(action)), does) for action, (_, does) in ACTIONS.items()]
    width = max(len(keys) for keys, _ in rows)
    lines = [Line(f"{keys:<{width}} {does}") for keys, does in rows if keys]
    return [Line("Hot keys", "heading"), *lines, Line("Commands", "heading")]
