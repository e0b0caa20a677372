async def test_a_turns_status_post_is_edited_when_a_gang_is_done(sector, stage, gm, mara, status_edits):
    await stage.restart()
    await mara.run("orders", task="stay", fighters="Vex")
    assert "Roses: orders in" in (await gm.press("Details")).private
    assert status_edits == []
    await mara.press("Done")
    assert len(status_edits) == 1
    assert "Roses: done" in status_edits[0]
