"""The standard rules. Nothing here knows of a house rule by name."""

from pkgutil import get_data
from typing import TypeVar

from msgspec import toml

Shape = TypeVar("Shape")


def read_table(name: str, shape: type[Shape]) -> Shape:
    """Reads one of the SRD's fixed tables, which ship beside the modules that use them."""
    return toml.decode(get_data(__name__, f"{name}.toml") or b"", type=shape)
