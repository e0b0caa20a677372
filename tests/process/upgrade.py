"""Begin a battle and a campaign turn under an earlier release, then finish them under this one.

    uv run python -m tests.process.upgrade path/to/the/earlier/hivepost

Both use one data folder and one loopback server, so the earlier posts and buttons are still there.
"""

import asyncio
import sys
import tempfile
from pathlib import Path

from tests.loopback import FORUM, Discord, parts_of, text_of
from tests.process.running import COMMAND, launcher
from tests.process.tables import Table, marker

PLAN = "advance and shoot, else charge, else advance, else wait"


async def upgrade(earlier, folder):
    """Return the battle's posts, and how many of them the earlier release made."""
    async with Discord() as discord, launcher(discord, folder, HIVEPOST_COMMANDS_PER_MINUTE="0") as start:
        table = Table(discord, engine=None, type=FORUM)
        table.here = discord.add_channel("lobby")
        # Release 0.1.0 waits out the whole five minutes of Discord's own bucket before a second thread.
        discord.rates.buckets[r"POST /channels/\d+/threads"] = "threads", 50, 1
        run = await start(command=earlier)
        await run.says("Ready as")
        battle, turn = await _begin(table)
        await run.stop()
        before = len(discord.history(battle))

        run = await start(command=COMMAND)
        await run.says("Ready as")
        await _finish(table, battle, turn)
        assert "Traceback" not in run.output, run.output
        markers = [found for each in discord.history(battle) if (found := marker(each))]
        assert markers == sorted(set(markers)), f"posts are doubled or out of order: {markers}"
        return discord.history(battle), before


async def _begin(table):
    """Stop in a mapped battle's second round, with Theo's plans and orders waiting."""
    await table.run(table.gm, "quickstart campaign", name="Dust Falls", channel=table.place)
    home = await _enter(table, "Dust Falls")
    await table.run(table.mara, "quickstart gang", name="Iron Roses")
    await table.run(table.theo, "quickstart gang", name="Sump Dogs")
    await table.run(table.gm, "gm advance")
    turn = await _enter(table, "Turn 1")
    await table.run(table.theo, "orders", task="stay")
    table.here = home
    await table.run(table.gm, "battle start", name="The vats", gangs="Iron Roses, Sump Dogs", field="random")
    battle = await _enter(table, "The vats")
    for player in (table.mara, table.theo, table.theo):
        await table.run(player, "plan", orders=PLAN)
    await asyncio.sleep(3)
    return battle, turn


async def _finish(table, battle, turn):
    old_call = _last_with(table, battle, "Take turn")
    panels = [await table.press(player, old_call, "Take turn") for player in (table.mara, table.theo)]
    assert any(each.message.get("components") for each in panels), [each.text for each in panels]
    for player in (table.mara, table.theo):
        await table.run(player, "plan", orders=PLAN)
    await table.run(table.gm, "battle settle")
    await table.discord.until(lambda: _last_with(table, battle, "Replay the battle"))

    table.here = turn
    orders = await table.press(table.mara, _last_with(table, turn, "Orders"), "Orders")
    await table.press(table.mara, orders.message, "Suggest orders: grow")
    for _ in ("assessment", "movement", "action", "consolidation"):
        await table.run(table.gm, "gm advance", now=True)
    await _enter(table, "Turn 2")
    assert "All is well" in (await table.run(table.gm, "campaign check")).text


async def _enter(table, title):
    table.here, *_ = await table.discord.until(lambda: table.threads(title))
    return table.here


def _last_with(table, thread, label):
    """Return the newest post in a thread that has a button, or None."""
    posts = reversed(table.discord.history(thread))
    return next((post for post in posts if any(it.get("label") == label for it in parts_of(post))), None)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data:
        posts, earlier = asyncio.run(upgrade(Path(sys.argv[1]).resolve(), Path(data)))
    print(*map(text_of, posts), sep="\n\n")
    print(f"\nThe battle had {earlier} posts before the upgrade, and ended with {len(posts)}.")
