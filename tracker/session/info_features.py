"""`info` for a feat, a race, a class, a domain or one of their features."""

from collections.abc import Iterator
from functools import lru_cache

from rules.model.feature import FeatureKind
from tracker.content.feature_books import Books, books
from tracker.content.features import FeatureEntry
from tracker.views.creatures.features import standing_of
from tracker.views.lines import Line, listed, sentence

_Found = tuple[FeatureKind, str, FeatureEntry]  # with the feat, race, class or domain
_KINDS: tuple[FeatureKind, ...] = ("feat", "race", "class", "domain")
_STANDINGS = {
    "runs": Line("Roundkeeper runs it.", "good"),
    "left to the GM": Line("It is left to you.", "warning"),
    "no bearing on a fight": Line("It has no bearing on a fight.", "quiet"),
}
_SAMPLE_CHOICES = {"weapon": "longsword", "skill": "spot", "school": "evocation"}


def feature_names() -> list[str]:
    """Returns every name that `feature_lines` answers to."""
    return list(_by_name(books()))


def feature_summary(name: str) -> str:
    kind, _, entry = _named(name)[0]
    return entry.summary if entry.name == name else f"a {kind}"


def feature_lines(name: str) -> Iterator[Line]:
    """Yields our summary of all that has the name, and who runs it. Like ones are told once."""
    alike: dict[tuple[str, FeatureKind, tuple[Line, ...]], list[str]] = {}
    for kind, owner, entry in _named(name):
        chosen = _SAMPLE_CHOICES.get(entry.choice or "", "its choice" if entry.choice else "")
        steps = list(entry.features(kind, owner, chosen))
        lines = [Line(entry.summary), _STANDINGS[standing_of(steps[-1])]]
        if any(each.trigger == "use" for each in steps[-1].abilities):
            lines[1] = Line(f"Roundkeeper runs it: use NAME {steps[-1].abilities[0].name}", "good")
        lines += (Line(f"Your part: {each.text}", "warning") for each in steps[-1].reminders)
        level = f" {steps[0].levels[0]}" if kind == "class" else ""
        alike.setdefault((entry.name, kind, tuple(lines)), []).append(owner + level)
    for (title, kind, told), owners in alike.items():
        whose = {"feat": "a feat", "domain": "its power"}.get(kind) or listed(owners)
        yield Line(f"{sentence(title)}, {whose}", "heading")
        yield from told


def _named(name: str) -> list[_Found]:
    return _by_name(books()).get(name, [])


@lru_cache(maxsize=1)
def _by_name(known: Books) -> dict[str, list[_Found]]:
    """Files each entry under its own name, and under that of its race, class or domain."""
    found: dict[str, list[_Found]] = {}
    for kind in _KINDS:
        for owner, entries in known.book(kind).items():
            for entry in entries:
                for name in dict.fromkeys((entry.name if kind == "domain" else owner, entry.name)):
                    found.setdefault(name, []).append((kind, owner, entry))
    return found
