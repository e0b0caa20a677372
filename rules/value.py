"""The base of every piece of game state."""

from dataclasses import dataclass, field, fields
from typing import Any, TypeVar, dataclass_transform


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Value:
    """A frozen dataclass. Change one with `dataclasses.replace`."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        dataclass(frozen=True)(cls)
        # CPython's instances share only the names that the first few are given, and pydantic gives them none.
        first: Any = object.__new__(cls)
        for each in fields(first):
            object.__setattr__(first, each.name, None)


class Stored(Value):
    """A value that is kept for good. Reading one with an unknown key, at any depth, is an error."""

    # A plain dict, so that rolling dice doesn't wait for pydantic to be imported.
    __pydantic_config__ = {"extra": "forbid"}  # noqa: RUF012


S = TypeVar("S", bound=Stored)


def changed(old: S, **changes: Any) -> S:
    """Do as `dataclasses.replace` does, in a tenth of the time for a record of many fields."""
    assert changes.keys() <= old.__dataclass_fields__.keys(), changes
    new = object.__new__(type(old))
    vars(new).update(vars(old), **changes)
    return new
