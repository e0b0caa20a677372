"""The base of every piece of game state."""

from dataclasses import dataclass
from typing import dataclass_transform


@dataclass_transform(frozen_default=True)
class Value:
    """A frozen dataclass. Change one with `dataclasses.replace`."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)
