"""The optional HTTP endpoint: /health for a supervisor, and /metrics for Prometheus."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from bot.host.client import Hivepost
from bot.runtime.errors import StartupError
from bot.store import overview
from bot.store.outages import NO_ANSWER, is_outage

_PATIENCE = 2
_OUTCOMES = ("served", "refused", "busy", "repeated", "failed")


@asynccontextmanager
async def serve(bot: Hivepost, host: str, port: int | None) -> AsyncIterator[None]:
    """With no port, nothing listens."""

    async def health(_: web.Request) -> web.Response:
        faults = [] if await _stored(bot) else [NO_ANSWER]
        faults += bot.health.faults()
        return web.Response(text="\n".join(faults or ["ok"]) + "\n", status=503 if faults else 200)

    async def metrics(_: web.Request) -> web.Response:
        return web.Response(text=await _exposition(bot))

    app = web.Application()
    app.add_routes([web.get("/health", health), web.get("/metrics", metrics)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=_PATIENCE)
    await runner.setup()
    try:
        try:
            if port:
                await web.TCPSite(runner, host, port).start()
        except OSError as error:
            raise StartupError(f"Can't serve HIVEPOST_METRICS_PORT: {error.strerror}.") from None
        yield
    finally:
        await runner.cleanup()


async def _stored(bot: Hivepost) -> dict[str, int]:
    """Return the gauges that the database holds, or none if it doesn't answer."""
    try:
        async with asyncio.timeout(_PATIENCE):
            return await overview.gauges(bot.store.direct)
    except Exception as error:
        if isinstance(error, TimeoutError) or is_outage(error):
            return {}
        raise


async def _exposition(bot: Hivepost) -> str:
    stored = await _stored(bot)
    gauges = stored | {"database_up": bool(stored), "sender": bot.sender.leading, "servers": len(bot.guilds)}
    gauges["faults"] = len(bot.health.faults())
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
