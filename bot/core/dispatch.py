"""Marks a view or a check as the one for its type, without registering it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from rules.value import Value


class Case(Value):
    """It is registered when the feature that lists its module is installed."""

    register: Callable[[Any], object]
    function: Callable[..., Any]


def case_of(generic: Any) -> Callable[[Callable[..., Any]], Case]:
    """Mark a named function as a `singledispatch` function's case for the type of its first parameter."""
    return partial(Case, generic.register)
