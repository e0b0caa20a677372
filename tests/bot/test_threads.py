import asyncio

import pytest

from bot.threads import in_thread


async def test_work_that_runs_off_the_end_of_an_iterator_fails_instead_of_hanging():
    with pytest.raises(RuntimeError, match="found nothing"):
        await asyncio.wait_for(in_thread(next, iter(())), 10)
