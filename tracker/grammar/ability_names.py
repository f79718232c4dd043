"""Finds a creature's ability by what a GM calls it: `gaze`, `fire breath`, `sleep breath`."""

from collections.abc import Mapping

from rules.abilities.tree import threats_in, walk
from rules.model.ability import Ability
from rules.refusal import Refusal
from tracker.grammar import values
from tracker.system.text import either


def abilities_called(words: str, own: Mapping[str, Ability]) -> list[str]:
    """Finds abilities by the start of the name, else by any word, else by what they do."""
    typed = values.words_of(words)
    if not all(typed):
        return []
    return (
        values.matches(words, own)
        or [name for name in own if values.start_words_of(typed, name)]
        or [name for name, ability in own.items() if _is_described_by(typed, ability)]
    )


def pick_ability(words: str, own: Mapping[str, Ability], owner: str) -> Ability:
    found = abilities_called(words, own)
    if len(found) > 1:
        raise Refusal(f"'{words}' could be {either(found)}.")
    return own[found[0] if found else values.pick(words, own, f"ability of {owner}")]


def _is_described_by(typed: tuple[str, ...], ability: Ability) -> bool:
    """Tells whether each typed word is in the ability's name or says what it does."""
    described = {*ability.tags, *threats_in(tuple(walk(ability.outcomes)))}
    # A dragon's second breath is also called by the name of its first.
    names = f"{ability.name} {(ability.limit and ability.limit.shared_with) or ''}"
    return values.start_words_of((word for word in typed if word not in described), names)
