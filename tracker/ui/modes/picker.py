"""A list to narrow by typing and to pick from: commands, creatures, themes, fights."""

from collections.abc import Callable, Sequence
from functools import partial
from math import inf

from msgspec import Struct

from tracker.ui.modes.mode import Dialogue, FooterKeys, Handler, Mode
from tracker.ui.panes.overlay import Overlay
from tracker.views.lines import Line

_PAGE = 10


class PickerItem(Struct, frozen=True):
    text: str
    pick: Handler
    detail: Callable[[], str] = str  # for the hint line, worded only for the item in focus


def containing(items: Sequence[PickerItem]) -> Callable[[str], Sequence[PickerItem]]:
    """Makes a search for items with every word, ranked by how early the text starts a word."""

    def search(text: str) -> list[PickerItem]:
        words = text.casefold().split()
        found = [item for item in items if all(word in item.text.casefold() for word in words)]
        return sorted(found, key=lambda item: distance(item.text.casefold(), text.casefold()))

    def distance(item: str, text: str) -> float:
        place = f" {item}".find(f" {text}")
        return inf if place < 0 else place

    return search


class PickerMode(Dialogue):
    def __init__(
        self, under: Mode, title: str, search: Callable[[str], Sequence[PickerItem]]
    ) -> None:
        super().__init__(under)
        self._title, self._search = title, search
        self._query: str | None = None
        self._items: Sequence[PickerItem] = ()
        self._chosen = 0

    def _narrow(self, text: str) -> PickerItem | None:
        if text != self._query:
            self._query, self._items, self._chosen = text, self._search(text), 0
        return self._items[self._chosen] if self._items else None

    def overlay(self, text: str) -> Overlay:
        self._narrow(text)
        return Overlay(self._title, [Line(item.text) for item in self._items], self._chosen)

    def hint(self, text: str) -> Line:
        item = self._narrow(text)
        return Line(item.detail()) if item else Line("Nothing matches.", "warning")

    def footer_keys(self) -> FooterKeys:
        return [
            ("type", "to narrow"),
            ("up/down", "move"),
            ("enter", "pick"),
            (self.app.keymap.label("cancel"), "close"),
        ]

    def handler(self, key: str, action: str | None, text: str) -> Handler | None:
        steps = {"up": -1, "down": 1, "pageup": -_PAGE, "pagedown": _PAGE}
        if key in steps:
            return partial(self._move, steps[key])
        return super().handler(key, action, text)

    def _move(self, rows: int) -> None:
        self._chosen = max(0, min(self._chosen + rows, len(self._items) - 1))

    def submit(self, text: str) -> None:
        item = self._narrow(text)
        self.app.leave()
        if item:
            item.pick()
