"""A list to narrow by typing and to pick from: commands, creatures, themes, fights."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct

from tracker.ui.modes.mode import Dialogue, Handler, Keys, Mode
from tracker.ui.panes.overlay import Page
from tracker.views.lines import Line

_PAGE = 10


class Item(Struct, frozen=True):
    text: str
    pick: Handler
    detail: str = ""


def containing(items: Sequence[Item]) -> Callable[[str], Sequence[Item]]:
    """A search for items that hold every word. Those that start with the text come first."""

    def search(text: str) -> list[Item]:
        words = text.casefold().split()
        found = [item for item in items if all(word in item.text.casefold() for word in words)]
        return sorted(found, key=lambda item: not item.text.casefold().startswith(text.casefold()))

    return search


class PickerMode(Dialogue):
    def __init__(self, under: Mode, title: str, search: Callable[[str], Sequence[Item]]) -> None:
        super().__init__(under)
        self._title, self._search = title, search
        self._query: str | None = None
        self._items: Sequence[Item] = ()
        self._chosen = 0

    def _narrow(self, text: str) -> Item | None:
        if text != self._query:
            self._query, self._items, self._chosen = text, self._search(text), 0
        return self._items[self._chosen] if self._items else None

    def page(self, text: str) -> Page:
        self._narrow(text)
        return Page(self._title, [Line(item.text) for item in self._items], self._chosen)

    def hint(self, text: str) -> Line:
        item = self._narrow(text)
        return Line(item.detail) if item else Line("Nothing matches.", "warning")

    def keys(self) -> Keys:
        return [
            ("type", "to narrow"),
            ("up/down", "move"),
            ("enter", "pick"),
            (self.app.keymap.label("cancel"), "close"),
        ]

    def handler(self, key: str, action: str | None, text: str) -> Handler | None:
        steps = {"up": -1, "down": 1, "pageup": -_PAGE, "pagedown": _PAGE}
        return (
            partial(self._move, steps[key]) if key in steps else super().handler(key, action, text)
        )

    def _move(self, rows: int) -> None:
        self._chosen = max(0, min(self._chosen + rows, len(self._items) - 1))

    def submit(self, text: str) -> None:
        item = self._narrow(text)
        self.app.leave()
        if item:
            item.pick()
