import re

from rules.play import DAY, HOUR
from tests.bot.games.underhive.sector.table import advance, attachment, picture


async def test_three_turns_with_three_gangs_one_of_them_absent(sector, stage, rig, gm, mara, theo):
    rig(Absence=(8, 2, 12), Territory=(6, 2))
    await mara.run("orders", fighters="Vex", hex="e4")
    await mara.run("orders", task="work", fighters="Nix")
    await theo.run("orders", task="work")
    moved = await stage.wait(4 * DAY)
    assert "**Scout E4** Vex" in moved.public
    assert "**Rats** gave no word. D12 8: **The Old Grind**" in moved.public
    assert "**E4** Workshop" in (await mara.press("What we found")).private

    posted = await stage.wait(DAY)
    assert picture(stage, posted).startswith(b"\xff\xd8")
    assert "Roses claims E4" in attachment(posted)["description"]
    await stage.wait(7 * DAY)
    report = (await mara.press("Report")).private
    assert (
        "Nix worked the Settlement: 30\nIncome 30; upkeep for 2 fighters takes 5; **25 credits** banked."
        in report
    )
    assert "900 before, **925** after" in report
    assert "Roses has held E4 for one turn" in (await stage.wait(2 * DAY)).public

    stage.here = stage.thread("Turn 2")
    await mara.run("orders")
    assert "**Claim E4** Vex" in (await mara.press("Suggest orders")).private
    await gm.run("sector move", who="Grub", hex="D4")
    await theo.run("orders", task="assault", fighters="Grub", hex="D3")
    assert "**Confrontation in D3:** Dogs against Roses" in (await stage.wait(4 * DAY)).public
    ended = await advance_by_clock(stage, 3)
    assert "**Roses annexes E4**." in ended
    assert "Nobody fought for D3, so Dogs stays." in ended

    stage.here = stage.thread("Turn 3")
    await mara.run("orders", task="work")
    await theo.run("orders", done=True)
    ended = await advance_by_clock(stage, 4)
    assert "D12 12: **Rumors**" in ended
    assert "**Dogs annexes D3** from Roses." in ended
    assert re.search(r"Dogs( .)? \*\*\d+\*\* · 7 turf", ended)
    assert "Workshop" in (await mara.run("gang show")).private


async def advance_by_clock(stage, phases):
    spans = [4 * DAY, DAY, 7 * DAY, 2 * DAY][-phases:]
    return "\n".join([(await stage.wait(span)).public for span in spans])


async def test_the_gm_can_pause_the_clock_or_turn_it_off(sector, stage, gm, mara):
    assert "Only a GM" in (await mara.run("sector clock", set="pause")).private
    await gm.run("sector clock", set="pause")
    assert (await stage.wait(30 * DAY)).text == ""
    await gm.run("sector clock", set="run")
    assert "Turn 1: Movement" in (await stage.wait(4 * DAY)).public
    await gm.run("sector clock", set="off")
    await stage.wait(DAY)
    assert "The clock is off." in await advance(gm)
    assert (await stage.wait(30 * DAY)).text == ""


async def test_with_the_clock_off_the_gangs_can_close_every_phase(sector, gm, mara, theo, ines):
    await gm.run("sector clock", set="off")
    for following in ("Turn 1: Movement", "Turn 1: Action", "Turn 1: Consolidation", "Turn 2: Assessment"):
        seen = [await seat.press("Done") for seat in (mara, theo, ines)]
        assert following in seen[-1].public


async def test_nothing_lapses_while_the_gm_is_on_holiday(sector, stage, gm, mara, theo, ines):
    await mara.run("orders", task="assault", hex="B7")
    await advance(gm, 2)
    await gm.run("confront")
    await gm.press("GM: start a freeform")
    await gm.run("sector clock", set="pause")
    invited = await theo.run("gang invite", player=stage.seat("Lee"))
    assert "the clock is paused" in invited.public
    await stage.restart()
    assert (await stage.wait(60 * DAY)).text == ""
    assert "can't be undone" in (await gm.run("gm undo", entry=int(invited.public.split()[-1]) - 1)).private
    await gm.run("sector clock", set="run")
    assert (await stage.wait(HOUR)).text == ""
    week = (await stage.wait(7 * DAY)).public
    assert "The invitation is declined" in week
    assert "Turn 1: Consolidation" not in week
    assert "Turn 1: Consolidation" in (await stage.wait(5 * DAY)).public


async def test_a_choice_that_is_undone_during_a_pause_is_held_too(sector, stage, gm, theo):
    await theo.run("gang invite", player=(lee := stage.seat("Lee")))
    await lee.press("No thanks")
    await gm.run("sector clock", set="pause")
    await gm.run("gm undo")
    assert "You are invited" in (await gm.press("Undo")).public
    assert (await stage.wait(60 * DAY)).text == ""
