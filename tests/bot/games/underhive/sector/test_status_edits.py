from unittest.mock import patch

from bot.store.concurrency import ConcurrencyLimiter
from bot.store.outbox import Outbox


async def test_a_turns_status_post_is_edited_when_a_gang_is_done(sector, stage, gm, mara, status_edits):
    await stage.restart()
    await mara.run("orders", task="stay", fighters="Vex")
    assert "Roses: orders in" in (await gm.press("Details")).private
    assert status_edits == []
    await mara.press("Done")
    assert len(status_edits) == 1
    assert "Roses: done" in status_edits[0]


async def test_an_unchanged_status_post_is_never_claimed(sector, stage, mara):
    with patch.object(Outbox, "mark_shown") as marked:
        await mara.run("orders", task="stay", fighters="Vex")
        await stage.bot.sender.run_once()
    marked.assert_not_called()


async def test_under_load_a_change_is_not_hidden_by_an_earlier_action(sector, stage, mara, status_edits):
    with patch.object(ConcurrencyLimiter, "crowded", new=True):
        await mara.run("orders", task="stay", fighters="Vex")
        await mara.press("Done")
    assert status_edits == []
    await stage.bot.sender._work_off_backlog()
    assert ["Roses: done" in each for each in status_edits] == [True]


async def test_the_status_post_that_opens_a_forum_thread_is_edited_in_place(stage, gm, mara):
    await gm.run("quickstart campaign", channel=stage.forum)
    stage.here = stage.forum.threads[0]
    await mara.run("quickstart gang")
    await gm.run("gang bot")
    await gm.run("gm advance")
    stage.here = stage.thread("Turn 1")
    await gm.run("gm extend", hours=5)
    await stage.bot.sender.run_once()
    assert stage.output(stage.public_messages()).labels.count("Details") == 1
