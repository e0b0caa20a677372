"""Handing back what was typed, when it is refused."""

from collections.abc import Iterator
from contextlib import contextmanager

from rules.errors import Refusal


@contextmanager
def keeping(*typed: str) -> Iterator[None]:
    """Add the text to any refusal from the block, since a form that has been sent can't be opened again."""
    try:
        yield
    except Refusal as refusal:
        if not (text := "\n".join(filter(None, typed))):
            raise
        raise Refusal(f"{refusal}\nYou typed:\n{text}") from refusal
