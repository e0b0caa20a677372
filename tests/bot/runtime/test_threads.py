import asyncio
import contextvars
import itertools
import time
from types import SimpleNamespace

import pytest

from bot.runtime import threads
from bot.runtime.threads import in_thread


async def test_work_that_runs_off_the_end_of_an_iterator_fails_instead_of_hanging():
    with pytest.raises(RuntimeError, match="found nothing"):
        await asyncio.wait_for(in_thread(next, iter(())), 10)


@pytest.mark.parametrize("by_another", [True, False])
async def test_a_long_job_waits_for_another_request_but_not_for_its_own(monkeypatch, by_another):
    naps, clock = [], itertools.count(step=0.011)
    monkeypatch.setattr(threads, "time", SimpleNamespace(monotonic=lambda: next(clock), sleep=naps.append))
    outside = contextvars.copy_context()
    with threads.priority():
        await asyncio.create_task(in_thread(threads.give_way), context=outside if by_another else None)
    assert (len(naps) > 1) == by_another


async def test_long_jobs_take_turns(monkeypatch):
    monkeypatch.setattr(threads, "_SLICE", 0)
    monkeypatch.setattr(threads, "_LONGEST_WAIT", 10)
    running, together = set(), set()

    def job(name):
        for _ in range(5):
            threads.give_way()
            running.add(name)
            time.sleep(0.001)
            together.add(len(running))
            running.remove(name)

    await asyncio.gather(*(in_thread(job, name) for name in "abc"))
    assert together == {1}
