"""Text from outside, made safe to show."""

import re

# Control characters would reach the terminal, lone surrogates can't be saved, and
# bidirectional overrides would reorder the rest of a line.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069\ufeff]")
_BREAKS = re.compile("[\t\n\r\u2028\u2029]")


def printable(text: str) -> str:
    """One line with nothing in it that a terminal would act on."""
    return _UNPRINTABLE.sub("", _BREAKS.sub(" ", text))
