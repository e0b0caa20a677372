"""The optional HTTP endpoint: /health for a supervisor, and /metrics for Prometheus."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from aiohttp import web

from bot.host.client import Hivepost
from bot.runtime import tasks
from bot.runtime.errors import StartupError
from bot.store import overview
from bot.store.outages import NO_ANSWER, is_outage

_TIMEOUT_SECONDS = 2
_OUTCOMES = ("served", "refused", "busy", "repeated", "failed")
_TICK_SECONDS = 0.01


class LoopWatch:
    """Notes the gaps between the ticks of a timer. The event loop has not stopped for longer than those."""

    def __init__(self) -> None:
        self._longest, self._last = 0.0, time.monotonic()

    async def run(self) -> None:
        while True:
            self._note()
            await asyncio.sleep(_TICK_SECONDS)

    def take(self) -> int:
        """Return the longest gap since the last call, in milliseconds."""
        self._note()
        longest, self._longest = self._longest, 0.0
        return round(1000 * longest)

    def _note(self) -> None:
        now = time.monotonic()
        self._longest, self._last = max(self._longest, now - self._last), now


@asynccontextmanager
async def serve(bot: Hivepost, host: str, port: int | None) -> AsyncIterator[None]:
    """Serve /health and /metrics for the length of the block. With no port, nothing listens."""
    watch = LoopWatch()

    async def health(_: web.Request) -> web.Response:
        faults = [] if await _database_gauges(bot) else [NO_ANSWER]
        faults += bot.health.faults()
        return web.Response(text="\n".join(faults or ["ok"]) + "\n", status=503 if faults else 200)

    async def metrics(_: web.Request) -> web.Response:
        return web.Response(text=await _metrics_text(bot, watch))

    app = web.Application()
    app.add_routes([web.get("/health", health), web.get("/metrics", metrics)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=_TIMEOUT_SECONDS)
    await runner.setup()
    async with AsyncExitStack() as stack:
        stack.push_async_callback(runner.cleanup)
        if port:
            try:
                await web.TCPSite(runner, host, port).start()
            except OSError as error:
                raise StartupError(f"Can't serve HIVEPOST_METRICS_PORT: {error.strerror}.") from None
            stack.push_async_callback(tasks.stop, asyncio.create_task(watch.run()))
        yield


async def _database_gauges(bot: Hivepost) -> dict[str, int]:
    """Return the gauges that the database holds, or none if it doesn't answer."""
    try:
        async with asyncio.timeout(_TIMEOUT_SECONDS):
            return await overview.gauges(bot.store.direct)
    except Exception as error:
        if isinstance(error, TimeoutError) or is_outage(error):
            return {}
        raise


async def _metrics_text(bot: Hivepost, watch: LoopWatch) -> str:
    stored = await _database_gauges(bot)
    gauges = stored | {"database_up": bool(stored), "sender": bot.sender.leading, "servers": len(bot.guilds)}
    gauges |= {"faults": len(bot.health.faults()), "longest_stop_milliseconds": watch.take()}
    families: dict[str, dict[str, int]] = {name: {"": value} for name, value in gauges.items()}
    families |= {
        "shard_connected": {f'{{shard="{id}"}}': id in bot.online for id in bot.layout.ids},
        "interactions_total": {f'{{outcome="{each}"}}': bot.handler.outcomes[each] for each in _OUTCOMES},
    }
    return "".join(
        f"# TYPE hivepost_{name} {'counter' if name.endswith('_total') else 'gauge'}\n"
        + "".join(f"hivepost_{name}{labels} {value:d}\n" for labels, value in samples.items())
        for name, samples in families.items()
    )
