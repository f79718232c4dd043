"""Reads the SRD's fixed tables, which ship beside the modules that use them."""

from pkgutil import get_data
from typing import TypeVar

from msgspec import toml

Shape = TypeVar("Shape")


def read_table(name: str, shape: type[Shape]) -> Shape:
    return toml.decode(get_data("rules.srd", f"{name}.toml") or b"", type=shape)
