"""Nobody loses a turn that she could not see, and a campaign that everyone has left goes quiet."""

import pytest

from rules import deadlines
from rules.play import DAY
from rules.underhive.sector.records import current_turn


@pytest.fixture
async def look(stage, gm, mara, rig):
    """Open turn 1 in the forum, and return a function for the campaign as it stands."""
    await gm.run("campaign create", name="Dust Falls", channel=stage.forum)
    stage.here = stage.thread("Dust Falls")
    await mara.run("gang create", name="Iron Roses")
    await gm.run("gm advance")
    (played,) = await stage.bot.store.campaigns_in(stage.guild.id)
    return lambda: stage.bot.store.look(played.id)


async def wait_days(stage, days):
    return "\n".join([(await stage.wait(DAY)).public for _ in range(days)])


async def where(look):
    turn = current_turn(await look())
    return turn.number, turn.phase


async def test_two_silent_turns_put_a_campaign_to_sleep_and_any_action_wakes_it(look, stage, mara):
    assert (await wait_days(stage, 32)).count("the campaign is asleep") == 1
    assert not (await stage.wait(365 * DAY)).messages
    assert await where(look) == (3, "assessment")
    assert "awake" not in (await mara.run("roll", dice="nonsense")).text
    assert "awake again" in (await mara.run("roll", dice="d6")).public
    assert not deadlines.is_paused(await look())
    await wait_days(stage, 3)
    assert await where(look) == (3, "assessment")
    # She acted in turn 3, so the two silent turns are 4 and 5.
    await wait_days(stage, 45)
    assert await where(look) == (6, "assessment")
    assert deadlines.is_paused(await look(), "asleep")


async def test_the_clock_stands_still_while_the_forum_is_gone(look, stage, gm):
    for gone in (*stage.forum.threads, stage.forum):
        stage.env.backend.delete_channel(gone.id)
    await stage.env.settle()
    await wait_days(stage, 29)
    assert await where(look) == (1, "assessment")
    stage.here = stage.channel
    await gm.run("campaign link", name="Dust Falls", home=True)
    await gm.run("campaign check")
    assert "The clock stood still" in (await stage.wait(60)).public
    assert not deadlines.is_paused(await look())
    assert await where(look) == (1, "assessment")


async def test_the_clock_stands_still_while_the_bot_is_out_of_the_server(look, stage, monkeypatch):
    before = await look()
    left = deadlines.next_due(before) - before.now
    with monkeypatch.context() as patch:
        patch.setattr(stage.bot, "get_guild", lambda id: None)
        await stage.wait(30)
        await wait_days(stage, 29)
    assert await where(look) == (1, "assessment")
    await stage.wait(30)
    after = await look()
    assert deadlines.next_due(after) - after.now == pytest.approx(left, abs=10)
