import asyncio

import aiohttp
from sqlalchemy import text

from bot.store.concurrency import LONGEST_LINE
from tests.loopback import TOKEN, Refusal

PER_MINUTE = 40


async def test_a_stale_command_or_an_unusable_option_gets_an_answer(table, discord):
    discord.commands.append({"id": "1", "name": "retired", "type": 1})
    assert "has changed" in (await table.run(table.mara, "retired")).text
    stranger = {"id": discord.new_id(), "username": "Gone", "discriminator": "0", "avatar": None}
    reply = await table.run(table.gm, "campaign gm", player=stranger)
    assert reply.ephemeral
    assert "can't use Gone" in reply.text


async def test_one_user_past_the_limit_is_refused_and_others_play_on(table):
    replies = [await table.roll("again") for _ in range(2 * PER_MINUTE + 1)]
    refused = [each for each in replies if f"limit of {PER_MINUTE} commands" in each.text]
    assert refused
    assert replies[PER_MINUTE - 1] not in refused
    assert len(await table.events("DiceRolled")) == len(replies) - len(refused)
    assert not (await table.run(table.theo, "roll", dice="d6")).ephemeral


async def test_health_and_metrics_are_served_when_asked_for(table, host):
    async with aiohttp.ClientSession(f"http://127.0.0.1:{host.port}") as session:
        health, metrics = await session.get("/health"), await session.get("/metrics")
        assert (health.status, await health.text()) == (200, "ok\n")
        samples = dict(line.split() for line in (await metrics.text()).splitlines() if line[0] != "#")
    assert samples["hivepost_database_up"] == samples['hivepost_shard_connected{shard="0"}'] == "1"
    assert int(samples['hivepost_interactions_total{outcome="served"}']) > 0
    assert int(samples["hivepost_longest_stop_milliseconds"]) >= 10, "Its timer ticks every 10 ms"


async def test_tokens_in_an_error_are_kept_out_of_the_log(host):
    discord = host.discord

    async def quote_the_request(request, answer):
        await answer(request)
        raise Refusal(400, 50035, f"Rejected {request.path} from {TOKEN}")

    discord.api.intercept = quote_the_request
    await discord.slash(discord.add_user("Mara"), discord.add_channel("table"), "roll", dice="d6")
    await host.run.says("Rejected")
    discord.api.intercept = None
    assert TOKEN not in host.run.output
    assert not any(token in host.run.output for token in discord.replies)


async def test_past_what_it_can_serve_it_says_busy_in_time_and_changes_nothing(table, discord, host):
    sides = [discord.add_thread(table.place, "Aside") for _ in range(LONGEST_LINE + 5)]
    users = [discord.add_user("Onlooker") for _ in sides]
    async with host.engine.begin() as connection:
        await connection.execute(text("SELECT FROM campaigns WHERE id = :id FOR UPDATE"), {"id": table.id})
        rolls = (discord.slash(user, at, "roll", dice="d6") for user, at in zip(users, sides, strict=True))
        replies = await asyncio.gather(*rolls)
    # A roll that had to wait is deferred, and then posted with no private word.
    await discord.until(
        lambda: all(it.text or discord.history(at) for it, at in zip(replies, sides, strict=True))
    )
    await table.settled()
    busy = sum("busy, and nothing changed" in each.text for each in replies)
    assert 0 < busy < len(sides)
    assert len(await table.events("DiceRolled")) == len(sides) - busy
    assert sum(len(discord.history(at)) for at in sides) == len(sides) - busy
