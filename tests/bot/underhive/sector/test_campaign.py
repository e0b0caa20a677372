import re

from rules.play import DAY
from tests.bot.underhive.sector.table import advance, attachment, choices, picture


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
    assert picture(stage, posted).startswith(b"\x89PNG")
    assert "Roses claims E4" in attachment(posted)["description"]
    await stage.wait(7 * DAY)
    report = (await mara.press("Report")).private
    assert "Nix, Settlement: 30\nIncome 30; upkeep for 2 fighters takes 5; **25 credits** banked." in report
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
    assert re.search(r"Dogs: rating \d+ · 7 territories", ended)
    assert "Workshop" in (await mara.run("gang show")).private


async def advance_by_clock(stage, phases):
    spans = [4 * DAY, DAY, 7 * DAY, 2 * DAY][-phases:]
    return "\n".join([(await stage.wait(span)).public for span in spans])


async def test_a_gang_of_twelve_is_ordered_in_five_interactions(sector, stage, mara):
    for number in range(10):
        await mara.run("gang hire", rank="Ganger", name=f"Rose {number}")
    before = len(stage.steps)
    await mara.press("Orders")
    await mara.press("Suggest orders")
    await mara.pick("Choose who", "Rose 1", "Rose 2", "Rose 3")
    panel = await mara.pick("Ride the Maglev", "Maglev to F2")
    assert "Roses is done" in (await mara.press("Done", on=panel)).public
    assert len(stage.steps) - before == 5
    assert all(name in panel.private for name in ("Vex", "Nix", *(f"Rose {number}" for number in range(10))))
    assert "**Maglev to F2** Rose 1, Rose 2, Rose 3" in panel.private


async def test_only_legal_destinations_are_offered_and_an_illegal_one_is_explained(sector, stage, mara):
    await mara.run("orders")
    panel = await mara.pick("Choose who", "Vex")
    assert "Scout D4" in choices(panel, "Scout or claim")
    assert "Assault B8" in choices(panel, "Assault")
    assert "Assault F6" not in choices(panel, "Assault")
    offered = [
        each.split()[0] for each in await mara.suggestions("orders", "hex", task="move", fighters="Vex")
    ]
    assert len(offered) == 18
    assert "E5" not in offered
    assert "Vex can't reach O11" in (await mara.run("orders", task="move", fighters="Vex", hex="O11")).private
    assert "off the map" in (await mara.run("orders", task="move", hex="Z40")).private
    assert "needs a hex" in (await mara.run("orders", task="scout")).private
    assert "add task: assault" in (await mara.run("orders", hex="B7")).private


async def test_a_long_list_of_places_is_paged(sector, gm, theo):
    await gm.run("sector line", name="Loop", stops="F6 Q1 Q13 A13")
    await theo.run("orders")
    first = choices(await theo.pick("Choose who", "Grub"), "Ride the Maglev")
    second = choices(await theo.pick("Ride the Maglev", "More places"), "Ride the Maglev")
    assert set(first) & set(second) == {"More places…"}
    assert second[0] in (await theo.pick("Ride the Maglev", second[0])).private


async def test_a_late_arrival_gets_a_bare_station(sector, stage):
    seen = await stage.seat("Lee").run("gang create", name="Nomads", house="Ash Wastes", hired=True)
    assert "**Nomads** arrives late, and gets the bare station" in seen.public
    assert "territory" not in seen.text


async def test_the_map_has_a_close_up_that_pans_and_can_be_posted(sector, stage, mara):
    assert "Roses holds 7 hexes" in attachment(await mara.run("map"))["description"]
    close = await mara.pick("Look closer", "Roses")
    assert "**Roses** Vex, Nix" in close.private
    assert "### F3" in (await mara.press("▶")).private
    assert "### I7" in (await mara.run("map", hex="dust falls")).private
    posted = await mara.run("map", view="post")
    assert posted.public
    assert picture(stage, posted).startswith(b"\x89PNG")


async def test_a_gang_that_is_away_is_spared_the_d12(sector, gm, mara):
    assert "until the end of turn 1" in (await mara.run("away", turns=1)).private
    moved = await advance(gm)
    assert "__Roses__, on standing orders\n**Work territory** Vex, Nix" in moved
    assert "**Roses** gave no word" not in moved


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


async def test_a_campaign_with_no_map_says_so(campaign, mara):
    assert "has no map" in (await mara.run("map")).private
    assert "has no map" in (await mara.run("confront")).private


async def test_the_report_tells_of_a_recruit_after_a_restart(sector, stage, rig, gm, mara):
    await mara.run("orders", task="work")
    rig(Settlement=6, Home_settlement=5)
    await advance(gm, 3)
    await stage.restart()
    assert "**Juve** joins Roses as a Juve." in (await mara.press("Report")).private


async def test_going_back_from_a_party_changes_nothing_and_drops_its_picture(sector, mara):
    await mara.run("orders")
    assert attachment(await mara.pick("Choose who", "Vex"))
    back = await mara.press("Back")
    assert "No orders yet" in back.private
    assert not any(message.attachments for message in back.messages)


async def test_a_map_can_be_laid_in_a_campaign_that_has_had_turns_without_one(campaign, gm, mara):
    await mara.run("gang create", name="Roses", hired=True)
    await mara.run("gang hire", rank="Ganger", name="Vex")
    await advance(gm)
    await mara.run("orders", task="explore")
    await gm.run("sector create")
    settled = await gm.run("gm advance")
    assert "**Roses** settles around" in settled.public
    assert "(home)" not in settled.text
    assert "(home)" in (await mara.run("log")).private
    rest = await advance(gm, 3)
    assert "· 6 territories" in rest


async def test_a_hex_is_completed_from_its_column_and_a_place_from_its_name(sector, mara):
    assert (await mara.suggestions("map", "hex", "q1")) == ["Q1", "Q10", "Q11", "Q12", "Q13"]
    assert (await mara.suggestions("sector hazard", "hex", "mart")) == ["F2 · Martyr Town"]
    assert "R1" not in await mara.suggestions("map", "hex", "r1")
