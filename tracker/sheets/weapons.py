"""What a typed attack's name says about its weapon, by the tables of the content."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from rules.model.ability import Grip
from tracker.sheets.phrases import split_list
from tracker.sheets.vocabulary import ENERGIES
from tracker.system.toml import read_toml

_TABLES = Path(__file__).parents[1] / "content"
_WEAPON_TYPES = r"bludgeoning|piercing|slashing"


class _Row(NamedTuple):
    pattern: str
    weapon: str | None = None  # as a feat names it
    kinds: tuple[str, ...] = ()
    grip: Grip | None = None
    ranged: bool = False
    increment: int | None = None
    threat: int = 20
    one_hand_only: bool = False


@cache
def table_of(name: str) -> dict[str, dict[str, Any]]:
    return read_toml(_TABLES / f"{name}.toml")


def _listed_rows() -> Iterator[_Row]:
    for name, keys in (table_of("items/weapons") | table_of("items/armor")).items():
        threat = re.search(r"/(\d\d)-20", keys.get("hit", ""))
        for spelling in (name, *split_list(keys.get("called", ""))) if "grip" in keys else ():
            yield _Row(
                r"\b" + re.sub("[ -]", "[ -]?", spelling.removesuffix("s")) + r"s?\b",
                keys.get("counts_as", name),
                tuple(re.findall(_WEAPON_TYPES, keys.get("hit", ""))),
                # The printed figures tell how one is held that may take either one hand or two.
                None if keys.get("martial_in_two_hands") else keys["grip"],
                "range" in keys,
                keys.get("range", keys.get("thrown")),
                int(threat[1]) if threat else 20,
                keys.get("one_hand_only", False),
            )


def _loose_rows() -> Iterator[_Row]:
    for keys in table_of("weapon_words").values():
        words = (word[1:] if word[0] == "*" else rf"\b{word}" for word in split_list(keys["words"]))
        kinds, pattern = tuple(keys.get("kinds", "").split()), rf"(?:{'|'.join(words)})s?\b"
        row = _Row(pattern, keys.get("counts_as"), kinds, keys.get("grip"), "ranged" in keys)
        yield row._replace(threat=keys.get("threat", 20))


@cache
def _rows() -> list[_Row]:
    """Returns the weapons with the longest names first, so that a longspear is no spear."""
    return [*sorted(_listed_rows(), key=lambda row: -len(row.pattern)), *_loose_rows()]


@lru_cache(maxsize=1024)
def _row(name: str) -> _Row:
    """Looks in the name's own words before those of a bracket or after `of`."""
    head = re.sub(r" of (?!blows).*", "", name.partition("(")[0])
    found = (row for text in (head, name) for row in _rows() if re.search(row.pattern, text))
    return next(found, _Row(""))


def weapon_types(name: str, *, touch: bool) -> tuple[str, ...]:
    """Returns slashing and the like or, for a touch, the energy that it is named after."""
    return (
        tuple(word for word in name.split() if word in ENERGIES)[:1] if touch else _row(name).kinds
    )


def is_listed(name: str) -> bool:
    """Tells whether the name is a weapon or a natural weapon, and nothing more."""
    return bool(re.fullmatch(_row(name).pattern, name))


@lru_cache(maxsize=1024)
def is_natural(name: str) -> bool:
    return any(row.grip == "natural" and re.search(f"{row.pattern}$", name) for row in _rows())


def is_ranged(name: str) -> bool:
    return _row(name).ranged or bool(re.search(r"\bthrown\b", name))


def is_touch(name: str) -> bool:
    return bool(re.search(r"\b(?:touch|touches|rays?)$", name))


def is_for_one_hand(name: str) -> bool:
    return _row(name).one_hand_only


def usual_threat(name: str) -> int:
    return _row(name).threat


def grip_of(name: str, *, ranged: bool, touch: bool) -> Grip | None:
    """Returns how a weapon is held, or None where its name doesn't tell."""
    grip = _row(name).grip
    if grip == "mechanical" or (touch and ranged):
        return "mechanical"
    if ranged:
        return "bow" if grip == "bow" else "one-handed"
    if is_natural(name) or grip == "natural":
        return "natural" if is_natural(name) else None
    return "two-handed" if "two-handed" in name else None if _row(name).ranged else grip


def rating_of(name: str) -> int | None:
    """Returns a composite bow's Strength rating, or None if its name doesn't give it."""
    if rated := re.search(r"\(\+(\d\d?)(?: str[a-z ]*)?\)", name):
        return int(rated[1])
    return None if re.search(r"composite|mighty", name) else 0


def weapon_of(name: str) -> str:
    """Returns which weapon a name means: `+1 composite longbow` is a longbow, `2 claws` a claw."""
    return _row(name).weapon or weapon_key(re.sub(r" of .*| [+-]\d.*", "", name))


def increment_of(name: str) -> int | None:
    return _row(name).increment


def weapon_key(name: str) -> str:
    """Returns what `claw`, `claws` and `+1 claw` have in common."""
    last = (name.partition("(")[0].split() or [""])[-1].replace("hooves", "hoof")
    return re.sub(r"(?<!s)s$", "", last)
