"""Two rules for the bot's own calls to Discord that discord.py doesn't keep. Replies are exempt from both."""

import asyncio
import time
from collections import deque

import aiohttp

# Discord allows 50. The rest is room for uneven delays on the way.
CALLS_A_SECOND = 45


def tracing() -> aiohttp.TraceConfig:
    starts = deque([0.0] * CALLS_A_SECOND, CALLS_A_SECOND)
    turn = asyncio.Lock()

    async def keep_pace(_session: object, _context: object, call: aiohttp.TraceRequestStartParams) -> None:
        """discord.py learns of the global rate limit only by breaking it."""
        if "Authorization" in call.headers:
            async with turn:
                if (early := starts[0] + 1 - time.monotonic()) > 0:
                    await asyncio.sleep(early)
                starts.append(time.monotonic())

    async def never_repeat(_session: object, _context: object, call: aiohttp.TraceRequestEndParams) -> None:
        """discord.py would send again blindly, and open a thread twice. The outbox looks first."""
        if call.method == "POST" and call.response.status >= 500 and "Authorization" in call.headers:
            call.response.release()
            raise aiohttp.ClientError(f"Discord answered {call.response.status}")

    trace = aiohttp.TraceConfig()
    trace.on_request_start.append(keep_pace)
    trace.on_request_end.append(never_repeat)
    return trace
