"""Text from outside, made fit to show and to compare."""

import re
import unicodedata

# Control characters would reach the terminal, lone surrogates can't be saved, and
# bidirectional overrides would reorder the rest of a line.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069\ufeff]")
_BREAKS = re.compile("[\t\n\r\u2028\u2029]")
_LINE_END = re.compile("\r\n|[\r\v\f\x85\u2028\u2029]")
# ECMA-48's control sequences (colours), command strings (links, titles) and short escapes.
_ESCAPE_CODE = re.compile(r"\x1b(?:\[[0-?]*+[ -/]*+[@-~]|\][^\a\x1b\n]*+\a?|[ -/]++[0-~]|\\)")


def plain_text(pasted: str) -> str:
    """Makes every line end a line feed, and removes a terminal's colour codes and links."""
    return _ESCAPE_CODE.sub("", _LINE_END.sub("\n", pasted))


def printable(text: str) -> str:
    """Returns one line with nothing in it that a terminal would act on."""
    return _UNPRINTABLE.sub("", _BREAKS.sub(" ", text))


def unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def either(names: list[str]) -> str:
    if len(names) > 6:
        return f"{', '.join(names[:5])} or {len(names) - 5} more"
    return " or ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def without_last_figure(cut: str) -> str:
    """Blanks a number at the end of text that was cut, since `40/4` would pass for a whole one."""
    return re.sub(r"[+-]?[0-9][0-9,.:/+dx-]*$|[+-]$", "", cut).ljust(len(cut))
