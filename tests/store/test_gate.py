import asyncio

from bot.store.gate import AT_ONCE, Gate


async def test_the_gate_is_crowded_only_once_somebody_has_had_to_queue():
    gate = Gate()

    async def pass_through():
        async with gate:
            await asyncio.sleep(0)

    await asyncio.gather(*(pass_through() for _ in range(AT_ONCE)))
    assert not gate.crowded
    await asyncio.gather(*(pass_through() for _ in range(AT_ONCE + 1)))
    assert gate.crowded
