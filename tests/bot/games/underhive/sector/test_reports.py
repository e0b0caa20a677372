from tests.bot.games.underhive.sector.table import advance


async def test_the_report_tells_of_a_recruit_after_a_restart(sector, stage, rig, gm, mara):
    await mara.run("orders", task="work")
    rig(Settlement=6, Home_settlement=5)
    await advance(gm, 3)
    await stage.restart()
    assert "** joins Roses as a Juve." in (await mara.press("Report")).private


async def test_the_report_says_why_a_worker_or_a_hex_gave_nothing(sector, gm, mara):
    await mara.run("orders", task="work")
    await advance(gm, 2)
    await gm.run("sector move", who="Grub", hex="D3")
    await gm.run("gm edit", who="Nix", fact="Captor", value="Dogs")
    await advance(gm)
    report = (await mara.press("Report")).private
    assert "Nothing from D3, with a rival there." in report
    assert "Nothing from Nix: out of action" in report
