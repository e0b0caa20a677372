"""The one family of errors that a rule raises."""


class Refusal(Exception):
    """A request that can't be met. The message is plain text, and says what to do instead."""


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
