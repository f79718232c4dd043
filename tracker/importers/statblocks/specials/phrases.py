"""Cuts a text into known phrases. A word that none takes up may only describe the ability."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from tracker.content.usual import wordings
from tracker.importers.statblocks.specials.subject import NotUnderstood, pattern

EFFECTS = ("harm", "effects", "lasting", "times")
_KINDS = ("keys", "tags", "tests", "triggers", *EFFECTS, "saves", "joints")
_WORD = re.compile(r"<[^>]+>|[\w'/+-]+|.")


class Phrase(NamedTuple):
    kind: str  # its table in the wordings, or `stop` for the end of a sentence
    meaning: str


@cache
def _patterns() -> list[tuple[str, re.Pattern[str], str]]:
    plain = wordings("plain")
    rows = [(kind, source, meant) for kind in _KINDS for source, meant in wordings(kind).items()]
    rows += [("victim", plain["victim"], ""), ("stop", r"\.", "")]
    rows += (("plain", source, "") for source in plain["words"])
    # With the test inside, a pattern goes on to its longer choices when one stops within a word.
    ended = r"(?:{})(?:(?<![\w'])|(?![\w'-]))"
    return [(kind, pattern(ended.format(source)), meant) for kind, source, meant in rows]


def phrases_in(text: str) -> Iterator[Phrase]:
    """Yields the phrases that mean something, or raises NotUnderstood.

    Other words may stand only between the creature and its first victim or effect: `it can shake
    its wings`. A sentence with no limiting word may also open the text.
    """
    while (first := re.match(r"[^.]*\. ", text)) and not is_limiting(first[0]):
        text = text[first.end() :]
    place, may_describe, described, has_acted = 0, False, False, False
    while place < len(text):
        fits = ((kind, each.match(text, place), meant) for kind, each, meant in _patterns())
        if found := [(kind, match, meant) for kind, match, meant in fits if match and match[0]]:
            kind, match, meant = max(found, key=lambda each: each[1].end())
            if described and kind in ("victim", "tests"):
                raise NotUnderstood  # The word before it picks out some victims.
            has_acted = has_acted or kind in (*EFFECTS, "saves", "victim", "tests")
            is_open = may_describe or match[0] in ("it", "its")
            may_describe, described = is_open and not has_acted and kind != "stop", False
            if kind not in ("plain", "victim"):
                yield Phrase(kind, match.expand(meant))
        else:
            match, described = next(_WORD.finditer(text, place)), True
            if not may_describe or is_limiting(match[0]):
                raise NotUnderstood
        place = match.end() + text.startswith(" ", match.end())


def is_limiting(text: str) -> bool:
    return bool(pattern(wordings("limiting")["words"]).search(text))
