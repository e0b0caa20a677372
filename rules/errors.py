"""The one error that a rule raises."""


class Refusal(Exception):
    """A request that can't be met. The message is plain text, and says what to do instead."""
