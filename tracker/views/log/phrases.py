"""Things said of a creature, and how they are joined into a sentence. Every log shares them."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from rules.model.events import Defence
from rules.srd.conditions import CONDITIONS
from tracker.views.english import follows_is, is_a_deed, is_participle, with_article, with_numeral
from tracker.views.lines import Line, Tone, listed, sentence

_UNSPOKEN_VERBS = ("is", "has", "takes")
_PLURALS = {"is": "are", "has": "have", "catches": "catch", "reaches": "reach"}
_DEFENCES: dict[Defence, str] = {
    "dead": "is already dead",
    "immune": "is immune to {what}",
    "not-subject": "is unaffected by {what}",
    "resisted": "resists {what} by spell resistance",
    "saved-before": "has already faced this {what} today",
    "already": "is already {what}",
    "too-strong": "is too strong for {what}",
    "unable": "can't make {a_what}",
    "no-score": "has no {what} to lose",
    "incorporeal": "is incorporeal, and {what} passes through",
    "unhearing": "can't hear the {what}",
    "barrier": "is beyond a barrier, which stops the {what}",
    "unseeing": "can't see the {what}",
    "cursed": "has a cursed wound that resists {what}",
    "antimagic": "is shielded from {what} by antimagic",
    "globe": "is shielded from {what} by the globe",
    "turned": "turns {what} back on its caster",
    "drained-away": "is spared, as {what} drains away",
    "nothing-to-end": "has nothing that {what} can end",
    "higher-caster": "keeps {what}, which is too strong for this caster to lift",
    "ethereal": "is on another plane, where {what} can't reach",
    "wind": "is shielded from the {what} by the wind",
    "pool": "is spared, as too little of {what} is left",
}


class Phrase(Struct, frozen=True):
    verb: str  # as it follows one name: "takes"
    rest: str = ""
    tone: Tone = "plain"

    def spoken(self, plural: bool = False) -> str:
        verb = _PLURALS.get(self.verb, self.verb.removesuffix("s")) if plural else self.verb
        return f"{verb}{'' if self.rest.startswith(':') else ' '}{self.rest}".rstrip()

    def about(self, name: str, plural: bool = False) -> Line:
        return Line(f"{name} {self.spoken(plural)}.", self.tone)


def predicate(phrases: Iterable[Phrase], plural: bool) -> str:
    """Joins phrases to follow a name: `takes 4 fire and 2 Con damage, and is stunned`."""
    parts = []
    for verb, run in groupby(phrases, lambda each: each.verb):
        rests = [each.rest for each in run]
        # "Is blinded for 2 rounds and awake" would mislead, so these keep their verbs.
        joined = rests if verb == "is" else [listed(rests)]
        parts += [Phrase(verb, rest).spoken(plural) for rest in joined]
    if len(parts) > 1 and any(" and " in part for part in parts):
        return f"{', '.join(parts[:-1])}, and {parts[-1]}"
    return listed(parts)


def results(phrases: Iterable[Phrase]) -> list[str]:
    """Shortens phrases to follow a colon: `4 fire`, `stunned`."""
    return [each.rest if each.verb in _UNSPOKEN_VERBS else each.spoken() for each in phrases]


def defence(because: Defence, threats: Iterable[str]) -> Phrase:
    names = [with_numeral(each or "this") for each in dict.fromkeys(threats)]
    if because == "immune" and all(each in CONDITIONS and is_participle(each) for each in names):
        return Phrase("can't", f"be {listed(names, 'or')}", "quiet")
    what = listed(names)
    verb, _, rest = _DEFENCES[because].format(what=what, a_what=with_article(what)).partition(" ")
    return Phrase(verb, rest, "quiet")


def being(conditions: list[str], lasts: str = "", tone: Tone = "warning") -> Iterator[Phrase]:
    """Yields `is dazed and prone`, and `has mirror image` for conditions that are nouns."""
    yield from (replace(bearing(name, lasts), tone=tone) for name in conditions if is_a_deed(name))
    conditions = [name for name in conditions if not is_a_deed(name)]
    for verb, wanted in (("is", True), ("has", False)):
        if names := [name for name in conditions if follows_is(name) == wanted]:
            yield Phrase(verb, listed(names) + lasts, tone)


def bearing(effect: str, more: str = "") -> Phrase:
    """Returns the phrase that suits the effect's name: `has haste`, or `is swallowed`."""
    if is_a_deed(effect):
        verb, _, rest = effect.partition(" ")
        return Phrase(verb, rest + more)
    return Phrase("is" if is_participle(effect) else "has", with_numeral(effect) + more)


def ending(effect: str, bearer: str) -> str:
    if is_participle(effect):
        return f"{bearer} is no longer {effect}."
    return f"{sentence(with_numeral(effect))} ends on {bearer}."
