import asyncio

import pytest

from bot.delivery.loops import forever
from bot.runtime import tasks


@pytest.mark.parametrize("then", ["returns", "fails", "carries on"])
async def test_a_loop_ends_even_if_its_pass_swallows_the_cancellation(then, monkeypatch):
    monkeypatch.setattr(tasks, "REPEAT_SECONDS", 0.01)
    started, passes = asyncio.Event(), []

    async def back_up():
        passes.append(asyncio.current_task())
        started.set()
        try:
            await asyncio.sleep(60)
        except asyncio.CancelledError:
            if then == "fails":
                raise ValueError from None
            await asyncio.sleep(60 if then == "carries on" else 0)

    loop = asyncio.create_task(forever(back_up, every=60))
    await started.wait()
    loop.cancel()
    await asyncio.wait([loop], timeout=3)
    assert loop.cancelled()
    assert [each.done() for each in passes] == [True]
