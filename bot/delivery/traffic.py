"""Two rules for the bot's own calls to Discord that discord.py doesn't keep. Replies are exempt from both."""

import asyncio
from types import SimpleNamespace

import aiohttp

# Discord allows 50. The rest is room for `hivepost doctor`, and for processes that don't send the outbox.
CALLS_A_SECOND = 46


def tracing() -> aiohttp.TraceConfig:
    permits = asyncio.Semaphore(CALLS_A_SECOND)

    async def wait(_session: object, context: SimpleNamespace, call: aiohttp.TraceRequestStartParams) -> None:
        """discord.py learns of the global rate limit only by breaking it."""
        if "Authorization" in call.headers:
            context.permit = await permits.acquire()

    async def give_back(_session: object, context: SimpleNamespace, _call: object) -> None:
        """Count the second from the answer, so that no delay on the way can bunch calls together."""
        if vars(context).pop("permit", False):
            asyncio.get_running_loop().call_later(1, permits.release)

    async def never_repeat(_session: object, _context: object, call: aiohttp.TraceRequestEndParams) -> None:
        """discord.py would send again blindly, and open a thread twice. The outbox looks first."""
        if call.method == "POST" and call.response.status >= 500 and "Authorization" in call.headers:
            call.response.release()
            raise aiohttp.ClientError(f"Discord answered {call.response.status}")

    trace = aiohttp.TraceConfig()
    trace.on_request_start.append(wait)
    trace.on_request_exception.append(give_back)
    trace.on_request_end.append(give_back)
    trace.on_request_end.append(never_repeat)
    return trace
