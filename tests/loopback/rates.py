"""Discord's rate limits, and the headers that tell of them.

The docs give only the global limit. The figures for posts and threads are those that bot authors report,
and the rest are guesses of the same kind.
"""

import re
import time
from collections import defaultdict

from tests.loopback.refusals import Refusal

# The first that matches a call gives its bucket's name, calls and seconds.
BUCKETS = {
    r"POST /channels/\d+/threads": ("threads", 50, 300),
    r"POST /channels/\d+/messages": ("posts", 5, 5),
    r"PATCH /channels/\d+/messages/\d+": ("edits", 5, 5),
    r"PUT /applications/.*/commands": ("commands", 2, 60),
    r"GET /gateway/bot": ("gateway", 2, 5),
    r"\w+ /(webhooks|interactions)/.*": ("replies", 5, 2),
    r"GET .*": ("reads", 50, 1),
    r".*": ("writes", 50, 1),
}
_MAJOR = re.compile(r"/(channels|guilds)/\d+|token-\d+")


class Rates:
    """Every answer has its bucket's headers, but calls are counted only once `kept` is set.

    `throttled` counts the calls that broke a limit.
    """

    def __init__(self):
        self.kept, self.throttled, self.buckets = False, 0, dict(BUCKETS)
        self._calls = defaultdict(list)

    def spend(self, method, path):
        """Count a call, and return the headers that say what is left."""
        call, major = f"{method} {path}", _MAJOR.search(path)
        name, limit, seconds = next(it for route, it in self.buckets.items() if re.fullmatch(route, call))
        left, reset = limit - 1, seconds
        if self.kept:
            if name != "replies":
                self._count("global", 50, 1, {"X-RateLimit-Global": "true", "X-RateLimit-Scope": "global"})
            refused = {"X-RateLimit-Bucket": name, "X-RateLimit-Scope": "user"}
            left, reset = self._count((name, major and major[0]), limit, seconds, refused)
        headers = {"Bucket": name, "Limit": limit, "Remaining": left, "Reset-After": reset}
        headers["Reset"] = time.time() + reset
        return {f"X-RateLimit-{key}": str(value) for key, value in headers.items()}

    def _count(self, bucket, limit, seconds, refused):
        calls, now = self._calls[bucket], time.monotonic()
        if calls and calls[0] + seconds <= now:
            calls.clear()
        if len(calls) == limit:
            self.throttled += 1
            raise Refusal(429, 0, "You are being rate limited.", calls[0] + seconds - now, headers=refused)
        calls.append(now)
        return limit - len(calls), calls[0] + seconds - now
