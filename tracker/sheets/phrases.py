"""Numbers, dice and lists, as people type them.

Patterns in this package are compiled on first use, by `re`'s own cache, to keep start-up quick.
"""

import re

from rules.dice import parse_dice
from rules.refusal import Refusal

# Each dash and space becomes its plain twin.
PLAIN_SIGNS = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-") | dict.fromkeys("\xa0\u2007\u2009\u202f", " ") | {"×": "x"}
)
DICE = r"(?:\d{0,4}d\d{1,4}|\d{1,7})(?: ?[+-] ?(?:\d{0,4}d\d{1,4}|\d{1,7})){0,9}"


def is_nothing(text: str) -> bool:
    return text.strip().casefold() in ("", "-", "--", "none")


def first_group(pattern: str, text: str) -> str:
    found = re.search(pattern, text)
    return found[1] if found else ""


def read_number(text: str, lowest: int, highest: int) -> int:
    if not re.fullmatch(r"[+-]? ?(?:[0-9]{1,18}|[0-9]{1,3}(?:,[0-9]{3}){1,5})", text):
        raise Refusal("that is not a whole number.")
    number = int(text.replace(",", "").replace(" ", ""))
    if not lowest <= number <= highest:
        raise Refusal(f"it must be from {lowest:,} to {highest:,}.")
    return number


def read_dice(text: str) -> str:
    dice = str(parse_dice(text.replace(" ", "")))
    if dice.startswith("-"):
        raise Refusal(f"{text} can't begin below zero.")
    return dice


def mask_brackets(text: str) -> str:
    """Blanks out all that is inside brackets, so that patterns pass over it."""
    if not re.search(r"[(\[{]", text):
        return text
    depth = 0
    pieces = []
    for piece in re.split(r"([()\[\]{}])", text):
        if piece in (")", "]", "}"):
            depth = max(0, depth - 1)
        pieces.append("_" * len(piece) if depth else piece)
        if piece in ("(", "[", "{"):
            depth += 1
    return "".join(pieces)


def mask_quotes(text: str) -> str:
    """Blanks out all that is inside brackets or double quotes."""
    return mask_brackets(re.sub(r'"[^"]*"', lambda quoted: "_" * len(quoted[0]), text))


def cut_at(text: str, separator: str) -> tuple[str, str | None]:
    """Returns what is before and after the first match outside brackets and quotes."""
    gap = re.search(separator, mask_quotes(text))
    return (text[: gap.start()].strip(), text[gap.end() :].strip()) if gap else (text.strip(), None)


def cut_all(text: str, separator: str) -> list[str]:
    """Splits at a pattern, but not inside brackets or quotes. Empty items are dropped."""
    return _split(text, mask_quotes(text), separator)


def split_list(text: str, separator: str = "[,;]") -> list[str]:
    """Splits at a pattern, but not inside brackets. Empty items are dropped."""
    return _split(text, mask_brackets(text), separator)


def _split(text: str, masked: str, separator: str) -> list[str]:
    items = []
    start = 0
    for gap in re.finditer(separator, masked, re.IGNORECASE):
        items.append(text[start : gap.start()])
        start = gap.end()
    items.append(text[start:])
    return [item.strip() for item in items if item.strip()]


def read_counts(text: str, highest: int) -> dict[str, int]:
    """Reads `fire:10, cold 5` into counts by name."""
    counts = {}
    for item in split_list(text):
        named = re.fullmatch(r"(.*[^\d :+])[ :+]+(\d+)", item)
        if not named:
            raise Refusal(f"'{item}' needs a name and a number.")
        counts[named[1].lower()] = read_number(named[2], 0, highest)
    return counts


def describe_counts(counts: dict[str, int] | dict[str, str]) -> str:
    return ", ".join(f"{name}:{count}" for name, count in counts.items())
