async def test_a_settled_battle_is_read_and_undone_one_message_at_a_time(ready, gm):
    await gm.run("battle start")
    await gm.run("battle settle")
    first = await gm.run("log")
    assert len(first.messages) == 1
    assert "Page 2 of" in (await gm.press("More")).private
    assert len((await gm.run("gm undo")).messages) == 1
    assert len((await gm.run("recap")).messages) == 1
