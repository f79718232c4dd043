"""A command line, cut into words."""

import re
from itertools import pairwise

from msgspec import Struct

from rules.refusal import Refusal

MAX_LINE = 4_000  # characters

# An apostrophe quotes only at the start of an item, so that bull's and D'Arc need nothing.
_ITEM = r"""(?:"[^"]*"|“[^”]*”|'[^']*'(?![^\s,])|[^\s,"“]+)"""
_TOKEN = re.compile(
    rf"(?:(?P<key>[A-Za-z_][A-Za-z_-]*)=)?(?P<items>(?:{_ITEM}|\s*,\s*(?!\S*=)|,)*)"
)
_PIECE = re.compile(rf"{_ITEM}|,")


class Token(Struct, frozen=True):
    items: tuple[str, ...]  # what commas part, with quotes taken off
    key: str | None
    quoted: bool
    start: int

    @property
    def text(self) -> str:
        return ",".join(self.items)


def require_short(line: str) -> None:
    if len(line) > MAX_LINE:
        raise Refusal(f"A command holds at most {MAX_LINE:,} characters.")


def tokenise(line: str) -> list[Token]:
    tokens, position = [], 0
    while position < len(line):
        if line[position].isspace():
            position += 1
            continue
        match = _TOKEN.match(line, position)
        if not match or match.end() == position:
            raise Refusal('A quote is left open. Close it with ".')
        items, quoted = [""], False
        for piece in _PIECE.findall(match["items"]):
            if piece == ",":
                items.append("")
                continue
            in_quotes = len(piece) > 1 and piece[0] + piece[-1] in ('""', "''", "“”")
            items[-1] += piece[1:-1] if in_quotes else piece
            quoted |= in_quotes
        key = match["key"] and match["key"].lower().replace("-", "_")
        tokens.append(Token(tuple(item for item in items if item), key, quoted, position))
        position = match.end()
    return tokens


def words_in(line: str) -> list[str]:
    """Cuts a line where `tokenise` does, and leaves each word as it was typed."""
    starts = (token.start for token in tokenise(line))
    return [line[start:end].strip() for start, end in pairwise((*starts, len(line)))]


def unquoted(word: str) -> tuple[str, ...]:
    """Returns the items of one word, without their quotes."""
    return tuple(item for token in tokenise(word) for item in token.items)


def key_of(word: str) -> str | None:
    found = _TOKEN.match(word)
    return found["key"].lower() if found and found["key"] else None


def quoted(text: str) -> str:
    """Returns the text in a form that reads as one token."""
    if not re.search(r"""[\s,"“=]|^'""", text):
        return text
    return f"“{text}”" if '"' in text else f'"{text}"'
