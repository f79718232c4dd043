"""How the tables of items spell their names, and stand for several entries with one."""

import re
from collections.abc import Iterator, Mapping
from itertools import product
from math import prod
from typing import Any

from rules.refusal import Refusal

_MOST_VARIANTS = 200
_NAMING_KEYS = ("called", "goes_on")
_LINKING_WORDS = ("of", "the", "and", "a", "an", "type", "level", "vs")


def name_words(name: str) -> tuple[str, ...]:
    """Returns the words that tell a name from others, with no plurals and no signs but a plus."""
    words = re.findall(r"\+?[^\W_]+", re.sub("['’]", "", name.lower()))
    return tuple(_singular(word) for word in words if word not in _LINKING_WORDS)


def _singular(word: str) -> str:
    return (
        re.sub(r"(?<=...)ves$", "f", word)
        if word in ("dwarves", "elves")
        else word.removesuffix("s")
    )


def variants_of(title: str, table: Mapping[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yields the name and keys of each entry that a table stands for.

    A key in capitals is a variable. It lists its values, or maps the words of the name to them.
    """
    variables = {key: _values(value) for key, value in table.items() if key.isupper()}
    keys = {key.lower(): value for key, value in table.items() if key not in variables}
    if not variables:
        yield title, keys
        return
    if not 0 < prod(map(len, variables.values())) <= _MOST_VARIANTS:
        raise Refusal(f"an entry stands for from 1 to {_MOST_VARIANTS} items.")
    for chosen in product(*(values.items() for values in variables.values())):
        words, figures = (
            dict(zip(variables, each, strict=True)) for each in zip(*chosen, strict=True)
        )
        filled = {
            key: _filled(value, words if key in _NAMING_KEYS else figures)
            for key, value in keys.items()
        }
        yield _filled(title, words), filled


def _values(listed: object) -> dict[str, str]:
    if isinstance(listed, Mapping):
        return {word: str(figure) for word, figure in listed.items()}
    return {str(each): str(each) for each in (listed if isinstance(listed, list) else [listed])}


def _filled(value: Any, variables: dict[str, str]) -> Any:
    if isinstance(value, list):
        return [_filled(each, variables) for each in value]
    if isinstance(value, Mapping):
        return {key: _filled(each, variables) for key, each in value.items()}
    if not isinstance(value, str):
        return value
    return re.sub(r"[A-Z]+", lambda found: variables.get(found[0], found[0]), value)
