"""The commands typed before, as the arrow keys step through them."""

from collections.abc import Iterable


class EarlierCommands:
    def __init__(self, lines: Iterable[str]) -> None:
        self._lines: list[str] = []
        self._position, self._draft = 0, ""
        for line in lines:
            self.add(line)

    def add(self, line: str) -> None:
        if line != "next" and self._lines[-1:] != [line]:
            self._lines.append(line)
        self._position = len(self._lines)

    def step(self, direction: int, typed: str) -> str:
        """Returns the next older or newer command. After the newest comes the unsent text."""
        if self._lines[self._position : self._position + 1] != [typed]:
            self._position, self._draft = len(self._lines), typed
        self._position = max(0, min(self._position + direction, len(self._lines)))
        return [*self._lines, self._draft][self._position]
