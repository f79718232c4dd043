"""Three-way merging: a change that was made to one value is made to another like it."""

from collections.abc import Container
from typing import Any, TypeVar

from msgspec import Struct

T = TypeVar("T")
_ABSENT = object()


def merged(value: T, *, was: T, now: T, sums: Container[str] = ()) -> T:
    """Returns `value` with the parts changed that differ between `was` and `now`.

    Such a part becomes as in `now`. A number in a field of `sums` moves by the same amount instead.
    """
    result: T = _merged(value, was, now, sums)
    return result


def _merged(value: Any, was: Any, now: Any, sums: Container[str], field: object = None) -> Any:
    if now == was:
        return value
    if value == was or not type(value) is type(was) is type(now):
        return now
    if type(value) is int and field in sums:
        return value + now - was
    mine, old, new = (_parts(each) for each in (value, was, now))
    if mine is None or old is None or new is None:
        return now
    parts = {
        key: _merged(
            mine.get(key, _ABSENT), old.get(key, _ABSENT), new.get(key, _ABSENT), sums, key
        )
        for key in mine | new
    }
    parts = {key: part for key, part in parts.items() if part is not _ABSENT}
    if isinstance(value, Struct):
        return type(value)(**parts)
    return parts if isinstance(value, dict) else tuple(parts.values())


def _parts(value: Any) -> dict[Any, Any] | None:
    """Returns a value's parts by what identifies each, or None if it only changes as a whole."""
    if isinstance(value, Struct):
        return {field: getattr(value, field) for field in value.__struct_fields__}
    if isinstance(value, dict):
        return value
    if isinstance(value, tuple):
        parts = {_name(item): item for item in value}
        if len(parts) == len(value) and None not in parts:
            return parts
    return None


def _name(item: Any) -> object:
    if isinstance(item, tuple):  # A routine of attacks is known by its weapons.
        names = tuple(map(_name, item))
        return None if None in names else names
    return item if isinstance(item, str) else getattr(item, "name", None)
