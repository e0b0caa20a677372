"""Reading the tables that ship with a game."""

import tomllib
from importlib.resources import files
from typing import TypeVar

from rules.tagged import adapter

T = TypeVar("T")


def load(package: str, shape: type[T]) -> T:
    """Read a package's `tables.toml`, and check it against `shape`."""
    text = files(package).joinpath("tables.toml").read_text("utf-8")
    tables: T = adapter(shape).validate_python(tomllib.loads(text))
    return tables
