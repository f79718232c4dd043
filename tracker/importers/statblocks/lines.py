"""A line of plain text that remembers where it came from."""

from typing import NamedTuple


class SourceLine(NamedTuple):
    number: int
    text: str  # A table's cells are parted by tabs; a blank line is empty.
    heading: int = 0  # 1 to 6, as in HTML
    in_column: bool = False  # of a table whose creatures share the prose below it
    wrapped: bool = False  # The line above reached the edge of the page.

    @property
    def cells(self) -> list[str]:
        return self.text.split("\t")
