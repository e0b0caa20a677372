"""Marks functions to register when the bot is wired, so that importing a module changes nothing."""

from collections.abc import Callable
from functools import partial
from typing import Any

from rules.value import Value


class Case(Value):
    """A marked function. `register(function)` is called when the feature that lists it is installed."""

    register: Callable[[Any], object]
    function: Callable[..., Any]


def case_of(generic: Any) -> Callable[[Callable[..., Any]], Case]:
    """Mark a named function as a `singledispatch` function's case for the type of its first parameter."""
    return partial(Case, generic.register)
