"""A forum campaign from start to second turn, with every rate limit kept."""

import time
from functools import partial

from tests.loopback import FORUM, text_of
from tests.process.tables import Table, eventually

# Far short of the five minutes in which a bucket of threads resets.
SOON = 15
BATTLES = {"The sump": {"fighters": "Vesna, Nix"}, "The vats": {"fighters": "Orla, Korr", "field": "random"}}


async def clock_has_rung(table, now):
    return not await table.query("SELECT id FROM deadlines WHERE campaign_id = :id AND at <= :now", now=now)


async def test_two_battles_a_turn_and_an_absence_each_get_their_thread_at_once(host, discord, monkeypatch):
    monkeypatch.setattr(discord.rates, "kept", True)
    table, throttled = Table(discord, host.engine, type=FORUM), discord.rates.throttled
    name = f"Falls {table.place['id']}"

    async def enter(title):
        (table.here,) = await discord.until(lambda: table.threads(title), SOON)

    await discord.gateway.dispatch("CHANNEL_CREATE", table.place)
    table.here = discord.add_channel("lobby")
    await table.run(table.gm, "quickstart campaign", name=name, channel=table.place)
    ((table.id,),) = await table.query("SELECT id FROM campaigns WHERE name = :name", name=name)
    await enter(name)
    await table.run(table.mara, "quickstart gang", name="Iron Roses")
    await table.run(table.theo, "quickstart gang", name="Sump Dogs")
    home = table.here

    for title, options in BATTLES.items():
        await table.run(table.gm, "battle start", name=title, **options)
        await enter(title)
        await table.run(table.gm, "battle settle")
        table.here = home

    await table.run(table.gm, "gm advance")
    await enter("Turn 1")
    await table.run(table.mara, "orders", done=True)
    for _ in range(12):
        if await table.query("SELECT id FROM turns WHERE campaign_id = :id OFFSET 1"):
            break
        await table.bring_deadlines_on(now := int(time.time()))
        await eventually(partial(clock_has_rung, table, now), SOON)
    await enter("Turn 2")
    (gazette,) = await discord.until(lambda: table.posts("Standings after turn 1"), SOON)
    (missing,) = [line for line in text_of(gazette).splitlines() if line.startswith("**Missing**")]
    assert "Sump Dogs" in missing
    assert "Iron Roses" not in missing

    await table.settled()
    assert len(await table.events("BattleEnded")) >= 2
    assert discord.rates.throttled == throttled
    assert "All is well" in (await table.run(table.gm, "campaign check")).text
