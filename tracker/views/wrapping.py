"""Word wrap by cells, which `textwrap` doesn't count: some characters take two."""

import re

from rich.cells import cell_len, chop_cells


def wrap(text: str, width: int, hang: int = 0) -> list[str]:
    """Breaks text into rows, and indents those after the first by `hang` more cells."""
    if cell_len(text) <= width:
        return [text]
    indent = " " * min(len(text) - len(text.lstrip()) + hang, width // 2)
    rows = [""]
    for word in text.split(" "):
        first, *rest = _pieces(word, max(2, width - len(indent)))
        if cell_len(rows[-1] + first) > width:
            rows.append(indent)
        rows[-1] += first
        rows += [indent + piece for piece in rest]
        rows[-1] += " "
    return [row.rstrip() for row in rows]


def _pieces(word: str, width: int) -> list[str]:
    """Divides a word that is too long. `40/40` is divided at its slash, and never as `40/4`."""
    if cell_len(word) <= width:
        return [word]
    parts = re.split(r"(?<=\d/)(?=\d)", word)
    return [piece for part in parts for piece in chop_cells(part, width)]
