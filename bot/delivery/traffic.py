"""Rules for the bot's own calls to Discord that discord.py doesn't keep. Replies are exempt from them."""

import asyncio
import logging
import time
from types import SimpleNamespace

import aiohttp
import discord

log = logging.getLogger(__name__)

# Discord allows 50. The rest is room for `hivepost doctor`, and for processes that don't send the outbox.
CALLS_A_SECOND = 46
# In seconds, for a 429 that names no wait.
_USUAL_BAN = 60


def _retry_after(response: aiohttp.ClientResponse) -> float:
    try:
        return float(response.headers["Retry-After"])
    except (KeyError, ValueError):
        return _USUAL_BAN


def tracing() -> aiohttp.TraceConfig:
    permits = asyncio.Semaphore(CALLS_A_SECOND)
    banned_until = 0.0

    async def wait(_session: object, context: SimpleNamespace, call: aiohttp.TraceRequestStartParams) -> None:
        """Keep under the global rate limit, which discord.py learns of only by breaking it."""
        if "Authorization" in call.headers:
            context.permit = await permits.acquire()
            if (left := banned_until - time.monotonic()) > 0:
                permits.release()
                raise discord.RateLimited(left)

    async def give_back(_session: object, context: SimpleNamespace, _call: object) -> None:
        """Free a call's permit a second after its answer, so that no delay can bunch calls together."""
        if vars(context).pop("permit", False):
            asyncio.get_running_loop().call_later(1, permits.release)

    async def never_repeat(_session: object, _context: object, call: aiohttp.TraceRequestEndParams) -> None:
        """Stop discord.py's blind retries, which could open a thread twice. The outbox checks first."""
        if call.method == "POST" and call.response.status >= 500 and "Authorization" in call.headers:
            call.response.release()
            raise aiohttp.ClientError(f"Discord answered {call.response.status}")

    async def heed_ban(_session: object, _context: object, call: aiohttp.TraceRequestEndParams) -> None:
        """Stop every call after a 429 that is not about one route. More of them would prolong a ban."""
        nonlocal banned_until
        headers = call.response.headers
        if call.response.status != 429 or "Authorization" not in call.headers:
            return
        of_one_route = "Via" in headers or "X-RateLimit-Bucket" in headers
        seconds = _retry_after(call.response)
        if "X-RateLimit-Global" in headers or not of_one_route:
            if banned_until < time.monotonic():
                log.warning("Discord is turning this host away. Posts wait for %.0f seconds.", seconds)
            banned_until = max(banned_until, time.monotonic() + seconds)
        elif "Via" in headers:
            return  # discord.py reads the wait from the body.
        call.response.release()
        raise discord.RateLimited(seconds)

    trace = aiohttp.TraceConfig()
    trace.on_request_start.append(wait)
    trace.on_request_exception.append(give_back)
    trace.on_request_end.append(give_back)
    trace.on_request_end.append(never_repeat)
    trace.on_request_end.append(heed_ban)
    return trace
