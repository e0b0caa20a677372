"""The one family of errors that a rule raises."""


class Refusal(Exception):
    """A request that can't be met. The message is plain text, and says what to do instead."""


class Unchanged(Refusal):
    def __init__(self) -> None:
        super().__init__("That is how things stand already, so nothing changed.")
