async def test_questions_are_asked_and_answered_in_private(sector, gm, mara):
    asked = await mara.run("ask", question="Is **B7** guarded?")
    assert "guarded" not in asked.public
    await mara.run("ask", question="And B8?")
    await mara.run("ask", question="Who are you?")
    assert "its 3 questions" in (await mara.run("ask", question="Please?")).private
    assert r"Is \*\*B7\*\* guarded?" in (await gm.press("Read questions")).private
    await gm.press("Answer 1")
    assert "Hardly" not in (await gm.fill(text="Hardly.")).public
    await gm.run("sector questions")
    await gm.press("Decline 1")
    news = (await mara.press("Read it")).private
    assert "> Hardly." in news
    assert "And B8?\n-# The GM declines to answer." in news


async def test_briefings_and_conditions_are_for_everyone_or_for_one_gang(sector, gm, mara, theo):
    assert "> Strike in the docks" in (await gm.run("sector brief", text="Strike in the docks")).public
    told = [
        await gm.run("sector brief", text="A spy", gang="Roses"),
        await gm.run("sector condition", condition="power_cut", gang="Roses"),
    ]
    assert not any("spy" in each.public or "Power cut" in each.public for each in told)
    mine, theirs = (await mara.run("ask")).private, (await theo.run("ask")).private
    assert ("A spy" in mine, "Power cut" in mine, "Strike" in mine) == (True, True, True)
    assert ("A spy" in theirs, "Power cut" in theirs, "Strike" in theirs) == (False, False, True)
    assert "not running" in (await mara.run("orders", task="maglev", hex="N2")).private


async def test_scum_city_keeps_its_secret_for_those_who_go_there(sector, gm, mara, ines):
    assert "cult" not in (await gm.run("sector secret", text="A cult rules it")).public
    await gm.run("sector move", who="Moll", hex="Scum City")
    assert "A cult rules it" in (await ines.run("ask")).private
    assert "cult" not in (await mara.run("ask")).private + (await mara.run("log")).private
