"""The one family of errors that a rule raises."""

from collections.abc import Iterator
from contextlib import contextmanager


class Refusal(Exception):
    """A request that can't be met. The message is plain text, and says what to do instead."""

    # Text to hand back with the message, so that it needn't be typed again.
    typed = ""


class Unchanged(Refusal):
    def __init__(self) -> None:
        super().__init__("That is how things stand already, so nothing changed.")


class StaleButton(Refusal):
    def __init__(self, why: str = "out of date", remedy: str = "") -> None:
        super().__init__(f"That button is {why}, so nothing changed. {remedy}".rstrip())


def require_fresh(seen: object, current: object, why: str = "out of date", remedy: str = "") -> None:
    """Refuse a button that was drawn for another state, so a double tap counts once. Commands pass None."""
    if seen is not None and seen != current:
        raise StaleButton(why, remedy)


@contextmanager
def keeping(typed: str) -> Iterator[None]:
    """Make any refusal in a block hand back what was typed."""
    try:
        yield
    except Refusal as refusal:
        refusal.typed = typed
        raise
