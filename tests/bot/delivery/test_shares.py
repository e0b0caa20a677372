"""Whatever one user or campaign does, a command elsewhere finds a place."""

import asyncio
import threading

import pytest

from bot.core import requests
from bot.features.journal import views
from bot.store.concurrency import AT_ONCE, CAMPAIGN_READS, USER_READS
from bot.store.context import Caller, CampaignContext
from bot.store.store import Draft


@pytest.fixture
async def tables(stage, gm, rig):
    """Two campaigns, by their channels."""
    other = stage.guild.create_text_channel("other")
    for channel in (other, stage.channel):
        stage.here = channel
        await gm.run("campaign create", name=channel.name)
    return stage.channel.id, other.id


async def others_are_served(stage, channel, crowd):
    """Start a crowd of requests that never finish, and return how many got in before a bystander did."""
    inside, store = [], stage.bot.store

    async def stay(*_):
        inside.append(None)
        await asyncio.Event().wait()

    async def nothing(ctx, history):
        return Draft([])

    tasks = [asyncio.create_task(crowd(store, number, stay)) for number in range(2 * AT_ONCE)]
    try:
        for _ in range(5):
            await store.write(Caller("roll", 999, stage.guild.id, channel), nothing)
        return len(inside)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)


async def test_commands_that_wait_for_their_campaign_hold_no_place(stage, tables):
    async def write_in_a_thread(store, number, stay):
        await store.write(Caller(str(number), number + 1, stage.guild.id, number + 1, tables[0]), stay)

    assert await others_are_served(stage, tables[1], write_in_a_thread) <= 1


@pytest.mark.parametrize(("users", "share"), [(1, USER_READS), (100, CAMPAIGN_READS)])
async def test_one_user_or_campaign_reads_in_only_a_share_of_the_places(stage, tables, users, share):
    async def read(store, number, stay):
        async with store.read(Caller(str(number), number % users + 1, stage.guild.id, tables[0])):
            await stay()

    assert await others_are_served(stage, tables[1], read) <= share


@pytest.mark.parametrize("command", ["recap", "log", "gang show"])
async def test_a_large_campaign_is_read_off_the_event_loop(ready, mara, theo, monkeypatch, command):
    await theo.run("roll", dice="d6")
    monkeypatch.setattr(requests, "MANY_RECORDS", 0)
    monkeypatch.setattr(views, "MANY_EVENTS", 0)
    threads, find = set(), CampaignContext.find
    monkeypatch.setattr(
        CampaignContext, "find", lambda *given: threads.add(threading.current_thread()) or find(*given)
    )
    await mara.run(command)
    assert threads - {threading.main_thread()}
