"""How much one user may ask for."""

import time
from collections import Counter

from rules.errors import Refusal


class UserRateLimiter:
    """Limits each user to `per_minute` commands, buttons and forms. Zero sets no limit."""

    def __init__(self) -> None:
        self.per_minute = 0
        self._renews = 0.0
        self._used: Counter[int] = Counter()

    def spend(self, user: int) -> None:
        if (now := time.monotonic()) >= self._renews:
            self._renews, self._used = now + 60, Counter()
        self._used[user] += 1
        if 0 < self.per_minute < self._used[user]:
            raise Refusal(
                f"That is over the limit of {self.per_minute} commands a minute, so nothing changed. "
                "Wait a minute, then try again."
            )
