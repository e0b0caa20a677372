import asyncio

from bot.store.concurrency import AT_ONCE, ConcurrencyLimiter


async def test_the_gate_is_crowded_only_once_somebody_has_had_to_queue():
    gate = ConcurrencyLimiter()

    async def pass_through():
        async with gate:
            await asyncio.sleep(0)

    await asyncio.gather(*(pass_through() for _ in range(AT_ONCE)))
    assert not gate.crowded
    await asyncio.gather(*(pass_through() for _ in range(AT_ONCE + 1)))
    assert gate.crowded
