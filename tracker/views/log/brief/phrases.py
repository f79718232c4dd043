"""Things said of a creature, and how they are joined into a sentence."""

from collections.abc import Iterable
from itertools import groupby

from msgspec import Struct

from tracker.views.lines import Tone, listed

_UNSPOKEN_VERBS = ("is", "has", "takes")
_PLURALS = {"is": "are", "has": "have", "catches": "catch", "reaches": "reach"}


class Phrase(Struct, frozen=True):
    verb: str  # as it follows one name: "takes"
    rest: str = ""
    tone: Tone = "plain"

    def spoken(self, plural: bool = False) -> str:
        verb = _PLURALS.get(self.verb, self.verb.removesuffix("s")) if plural else self.verb
        return f"{verb}{'' if self.rest.startswith(':') else ' '}{self.rest}".rstrip()


def predicate(phrases: Iterable[Phrase], plural: bool) -> str:
    """`takes 4 fire and 2 Con damage, and is stunned`"""
    runs = groupby(phrases, lambda each: each.verb)
    parts = [Phrase(verb, listed(each.rest for each in run)).spoken(plural) for verb, run in runs]
    if len(parts) > 1 and any(" and " in part for part in parts):
        return f"{', '.join(parts[:-1])}, and {parts[-1]}"
    return listed(parts)


def results(phrases: Iterable[Phrase]) -> list[str]:
    """To follow a colon: `4 fire`, `stunned`."""
    return [each.rest if each.verb in _UNSPOKEN_VERBS else each.spoken() for each in phrases]
