"""Marks a function as one case of a `singledispatch` function, without registering it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from rules.value import Value


class Case(Value):
    """It is registered when the feature that lists its module is installed."""

    generic: Any
    function: Callable[..., Any]


def case_of(generic: Callable[..., Any]) -> Callable[[Callable[..., Any]], Case]:
    """Mark a function, which needs a name of its own, as the case for the type of its first parameter."""
    return partial(Case, generic)
