"""Values that are stored beside others of their family, and so carry a tag that says which kind they are."""

from collections.abc import Callable
from dataclasses import field
from functools import cache
from typing import Any, ClassVar

from pydantic import GetCoreSchemaHandler, TypeAdapter
from pydantic_core import CoreSchema, core_schema

from rules.value import Stored

# Returns the validator for a type. Building one is slow, so it waits for the first use.
adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def without_tag(data: Any) -> Any:
    """Return stored data without its tag, which the constructor does not take."""
    return {key: value for key, value in data.items() if key != "tag"} if isinstance(data, dict) else data


class Tagged(Stored):
    """A stored value whose tag names its class. Each direct subclass is a family of them.

    Tags and fields are stored, so changing one needs an upgrade step.
    """

    # By tag. Filled when the bot is wired.
    known: ClassVar[dict[str, type["Tagged"]]] = {}
    tag: str = field(init=False, repr=False, compare=False)

    def __init_subclass__(cls, tag: str = "") -> None:
        super().__init_subclass__()
        setattr(cls, "tag", tag)  # noqa: B010 - a constant of the class, not a default

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        if Tagged not in cls.__bases__:
            return core_schema.no_info_before_validator_function(without_tag, handler(source))

        def read(data: dict[str, Any]) -> Any:
            kind = Tagged.known[data["tag"]]
            if kind is cls or not issubclass(kind, cls):
                raise ValueError(f"{kind.__name__} is not a kind of {cls.__name__}")
            return adapter(kind).validate_python(data)

        return core_schema.no_info_plain_validator_function(read)
