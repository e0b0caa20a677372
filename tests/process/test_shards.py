"""Several processes on one database."""

import asyncio
import random
import time

from bot.store.database import connect
from rules.play import HOUR
from tests.loopback import GUILD
from tests.process import audit
from tests.process.tables import Table, eventually, query


async def test_when_one_of_two_shards_dies_nothing_is_lost_or_doubled(
    hivepost, discord, external, database_url
):
    def start(shard):
        return hivepost(DATABASE_URL=external, HIVEPOST_SHARD_COUNT="2", HIVEPOST_SHARDS=str(shard))

    discord.rules.nonce_seconds, guilds = 0, (GUILD, discord.add_guild())
    runs = [await start(0), await start(1)]
    for run in runs:
        await run.says("Ready as")
    (dying,) = await discord.until(
        lambda: [at for at, run in enumerate(runs) if "sends the outbox" in run.output]
    )
    survivor = runs[1 - dying]
    async with connect(database_url) as engine:
        await audit.open_ledger(engine)
        tables = [Table(discord, engine, guild) for guild in guilds]
        lost, spared = sorted(
            tables, key=lambda each: discord.gateway.shard_of(each.place["guild_id"]) != dying
        )
        idle = Table(discord, engine, lost.place["guild_id"])
        await asyncio.gather(*(each.begin() for each in (*tables, idle)))
        await asyncio.gather(*(each.first_turn() for each in (*tables, idle)))
        players = [
            asyncio.create_task(audit.play(table, random.Random(at))) for at, table in enumerate(tables)
        ]
        await asyncio.sleep(1)
        assert "sends the outbox" not in survivor.output
        await runs[dying].kill()

        # As if it died three hours ago, an hour before a deadline.
        died = int(time.time()) - 3 * HOUR
        await query(
            engine, "UPDATE memos SET value = :at WHERE key = :key", at=str(died), key=f"heartbeat:{dying}/2"
        )
        await idle.bring_deadlines_on(died + HOUR)
        await survivor.says("sends the outbox")
        # It comes back while a second copy of the other shard starts, as in a rolling upgrade.
        for run in [await start(dying), await start(1 - dying)]:
            await run.says("Ready as")
        await asyncio.sleep(1)
        for player in players:
            player.cancel()

        (given,) = await eventually(lambda: idle.events("TimeGivenBack"))
        ((closes,),) = await idle.query("SELECT max(at) FROM deadlines WHERE campaign_id = :id")
        assert closes == died + HOUR + given["seconds"] > time.time() + HOUR / 2
        assert not await idle.events("Absent")
        assert not await spared.events("TimeGivenBack")
        await asyncio.sleep(0.5)
        for table in tables:
            assert (await audit.check(table))["rolls"] > 0
        assert len(idle.posts("was away for 3 hours")) == 1
    assert await survivor.stop() == 0
    assert "Traceback" not in survivor.output
