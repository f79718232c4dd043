"""A creature's conditions, in as many cells as its row has left."""

from collections.abc import Sequence

from msgspec.structs import replace
from rich.cells import cell_len

from tracker.ui.panes.pane import TonedText
from tracker.views.creatures.badges import Badge, Gravity

_SHORT = {
    "ability damaged": "abil dmg", "ability drained": "abil drain", "blinded": "blind",
    "debilitated": "debil", "delaying": "delay", "drained": "neg", "entangled": "tangle",
    "exhausted": "exhaust", "fatigued": "fatig", "flat-footed": "flat", "frightened": "fright",
    "grappling": "grapple", "invisible": "invis", "nauseated": "nausea", "nonlethal": "nl",
    "panicked": "panic", "paralyzed": "para", "poisoned": "poison", "sickened": "sick",
    "staggered": "stagger", "stunned": "stun", "unconscious": "out",
}  # fmt: skip
_TONES = {
    Gravity.HELPLESS: "danger bold",
    Gravity.STOPPED: "warning bold",
    Gravity.HAMPERED: "warning",
    Gravity.NOTED: "text",
    Gravity.FAINT: "quiet",
}


def in_full(badges: Sequence[Badge]) -> list[TonedText]:
    return _joined([(_word(each), _TONES[each.gravity]) for each in badges])


def within(badges: Sequence[Badge], room: int) -> list[TonedText]:
    """Fits badges to the room. The gravest stays whole longest; the rest shrink to a count."""
    if not badges:
        return []
    whole = [(_word(each), _TONES[each.gravity]) for each in badges]
    short = [(_short_word(each), _TONES[each.gravity]) for each in badges]
    bare = (_short_word(replace(badges[0], left="")), whole[0][1])
    forms = [_joined(whole)]
    for first in (whole[0], short[0], bare):
        for kept in range(len(badges), 0, -1):
            more = [(f" +{len(badges) - kept}", "quiet")] if kept < len(badges) else []
            forms.append(_joined([first, *short[1:kept]]) + more)
    # `held by o1` may become `held`, and never `held by o`.
    first_word = (bare[0].partition(" ")[0], bare[1])
    return next((form for form in (*forms, [bare]) if width_of(form) <= room), [first_word])


def width_of(spans: Sequence[TonedText]) -> int:
    return sum(cell_len(text) for text, _ in spans)


def _word(badge: Badge) -> str:
    """Words a badge, with capitals for the helpless, so that they show without colour."""
    is_grave = badge.gravity == Gravity.HELPLESS and badge.condition != "dead"
    return str(replace(badge, name=badge.name.upper()) if is_grave else badge)


def _short_word(badge: Badge) -> str:
    word = _word(replace(badge, name=_SHORT.get(badge.name, badge.name), secret=False))
    return f"({word})" if badge.secret else word


def _joined(words: list[TonedText]) -> list[TonedText]:
    return [(f", {text}" if place else text, tone) for place, (text, tone) in enumerate(words)]
