"""The faults that are the host's to fix. A player's is a `Refusal`."""


class StartupError(Exception):
    """The bot can't start. The message is one line that tells the host what to do."""
