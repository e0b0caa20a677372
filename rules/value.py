"""The base of every piece of game state."""

from dataclasses import dataclass, field
from typing import dataclass_transform


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Value:
    """A frozen dataclass. Change one with `dataclasses.replace`."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        dataclass(frozen=True)(cls)


class Stored(Value):
    """A value that is kept for good. Reading one with an unknown key, at any depth, is an error."""

    # A plain dict, so that rolling dice doesn't wait for pydantic to be imported.
    __pydantic_config__ = {"extra": "forbid"}  # noqa: RUF012
