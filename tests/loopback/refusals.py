"""An error answer of the API."""


class Refusal(Exception):
    """Raise with an HTTP status, one of Discord's error codes and a message; for a 429, then its wait."""

    def __init__(self, *arguments, headers=None):
        super().__init__(*arguments)
        self.headers = headers or {}


def require(holds, what):
    if not holds:
        raise Refusal(400, 50035, f"Invalid Form Body: {what}")
