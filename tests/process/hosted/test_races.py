"""Things that happen at once are settled once. Rivals type in different threads, so only the lock helps."""

import asyncio
import time

import pytest
from sqlalchemy import text

from tests.loopback import parts_of
from tests.process.tables import eventually, query


async def at_once(table, *rivals, after=0):
    """Hold the campaign's lock, start the rivals, perhaps `after` the clock, and let go once all are in line.

    Only the first waits in Postgres. The bot has taken in the rest by the time it answers a later command.
    """

    async def in_line(many):
        async def enough():
            return len(await query(table.engine, "SELECT pid FROM pg_locks WHERE NOT granted")) >= many

        await eventually(enough, 20)

    async with table.engine.begin() as connection:
        await connection.execute(text("SELECT FROM campaigns WHERE id = :id FOR UPDATE"), {"id": table.id})
        await in_line(after)
        racing = [asyncio.create_task(each) for each in rivals]
        await in_line(1)
        await table.discord.slash(table.discord.add_user("Onlooker"), table.home, "campaign show")
    replies = await asyncio.gather(*racing)
    # A rival whose post has to follow another's gets a placeholder, which is then taken away.
    await table.discord.until(lambda: all(each.text or each.message.get("deleted") for each in replies))
    await table.settled()
    return replies


async def phases(table):
    return [each["phase"] for each in await table.events("PhaseOpened")]


async def test_a_double_tap_closes_one_phase(table, discord):
    await table.first_turn()
    asked = (await table.run(table.gm, "gm advance")).message
    (label,) = [part["label"] for part in parts_of(asked) if part.get("label", "").startswith("Close")]
    taps = [discord.click(table.gm, dict(asked), label) for _ in range(2)]
    replies = await at_once(table, *taps)
    assert await phases(table) == ["assessment", "movement"]
    assert sum("earlier phase" in each.text for each in replies) == 1


@pytest.mark.parametrize("clock_first", [True, False])
async def test_two_gms_and_the_clock_advance_once_with_one_d12_for_each_absent_gang(
    table, discord, clock_first
):
    thread = await table.first_turn()
    ines, rob = discord.add_user("Ines"), discord.add_user("Rob")
    for gm in (ines, rob):
        await table.run(table.gm, "campaign gm", player=gm)
    await table.query(
        "DELETE FROM deadlines WHERE campaign_id = :id AND state -> 'alarm' ->> 'tag' <> 'PhaseEnds'"
    )
    await table.bring_deadlines_on(time.time() + 2)
    rivals = [discord.slash(gm, at, "gm advance", now=True) for gm, at in ((ines, table.home), (rob, thread))]
    await at_once(table, *rivals, after=clock_first)
    assert await phases(table) == ["assessment", "movement"]
    assert (
        len({each["gang"] for each in await table.events("Absent")}) == len(await table.events("Absent")) == 2
    )


async def test_two_people_who_fire_one_fighter_at_one_target_get_one_shot_a_round(table, discord):
    await table.muster()
    await table.run(table.gm, "battle start", name="The sump")
    await table.settled()
    (thread,) = table.threads("The sump")
    vex_is_up = "with Vex" in table.posts("Next:", thread)[-1]["content"].rpartition("Next:")[2]
    player, fighter, target = (table.mara, "Vex", "Grub") if vex_is_up else (table.theo, "Grub", "Vex")
    shots = [
        discord.slash(who, at, "shoot", target=target, fighter=fighter)
        for who, at in ((player, thread), (table.gm, table.home))
    ]
    await at_once(table, *shots)
    # A target who is pinned loses her turn, and then the second shot is the next round's.
    # If the first shot ends the battle, the second is outside it, and waits for the GM to apply it.
    story = " ".join(each["tag"] for each in await table.events("Struck", "RoundBegan", "BattleEnded"))
    assert "Struck" in story
    assert "Struck Struck" not in story


async def test_one_purse_is_spent_once(table, discord):
    await table.muster()
    await table.run(table.gm, "gm edit", who="Vex", fact="Credits", value="25")
    sides = [discord.add_thread(table.place, name) for name in ("Left", "Right")]
    buys = [discord.slash(table.mara, side, "character buy", item="Autogun") for side in sides]
    replies = await at_once(table, *buys)
    assert sum("costs 20 credits, and Vex has 5" in each.text for each in replies) == 1
    assert "**Credits** 5" in (await table.run(table.mara, "character show")).text
