"""A creature's feats, racial traits, class features and domains: which run, and which don't."""

from collections.abc import Iterator
from typing import Literal

from rules.model.circumstances import NOT_ATTACK_WORDS
from rules.model.feature import Feature
from rules.model.predicates import Situation
from rules.srd.attack_words import feat_words
from rules.stats import Stats
from tracker.views.creatures.facts import CardFact, Priority, fact
from tracker.views.lines import Line

Standing = Literal["runs", "left to the GM", "no bearing on a fight"]
_FIRST_TURN = Situation.of("first-turn")
_KEYS = {"pa": "pa=N", "expertise": "expertise=N", "manyshot": "manyshot=N", "dodge": "dodge FOE"}


def standing_of(feature: Feature) -> Standing:
    if feature.runs:
        return "runs"
    return "left to the GM" if feature.reminders or feature.unknown else "no bearing on a fight"


def feature_facts(stats: Stats) -> Iterator[CardFact]:
    """Yields the words that its feats allow, and what its features leave to the GM."""
    allowed = (each for each in feat_words(stats) if each in _KEYS or each not in NOT_ATTACK_WORDS)
    if words := ", ".join(dict.fromkeys(_KEYS.get(each, each) for each in allowed)):
        yield fact(Priority.READY, f"Can use: {words}", name="Can use:")
    for feature in stats.held.features:
        if feature.unknown:
            text = f"{feature.of}: no entry, so yours to run"
            yield fact(Priority.LESSER, text, "quiet", brief=f"{feature.of} (yours)")
        for reminder in feature.reminders:
            text = f"{feature.name}: {reminder.text}"
            if reminder.trigger == "turn" and stats.holds(reminder.when, _FIRST_TURN):
                yield fact(Priority.LESSER, text, "quiet", brief=f"{feature.name} (yours)")
            elif reminder.trigger not in ("turn", "level"):  # The log gives it when it applies.
                yield CardFact(Priority.BACKGROUND, None, (Line(text, "quiet"),))


def always_on(stats: Stats) -> list[str]:
    """Returns the names of the features besides feats that work with no command."""
    working = (
        each for each in stats.held.features if each.gives and each.kind not in ("feat", "item")
    )
    return list(
        dict.fromkeys(
            each.name for each in working if each.name != "proficiency" and not each.abilities
        )
    )
