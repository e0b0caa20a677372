"""The map campaign for those who are not one player with one gang: the GM, partners, and a boss of two."""

from rules.play import DAY, HOUR
from tests.bot.underhive.sector.table import advance


async def test_the_gm_reads_every_gangs_orders_and_notes_in_one_tap(sector, gm, mara, theo):
    await mara.run("orders", fighters="Vex", hex="E4", note="We bribe the guard")
    seen = await gm.press("Orders")
    assert "__Roses__\n**Scout E4** Vex\n> We bribe the guard\n__Dogs__\nNo orders yet." in seen.private
    assert not seen.public
    assert "Roses, turn 1" in (await gm.pick("Open a gang", "Roses")).private
    assert "bribe" not in (await theo.run("orders")).text


async def test_a_player_with_two_gangs_is_asked_which(sector, gm, mara, theo):
    await theo.run("gang handover", player=mara)
    await advance(gm, 3)
    assert (await mara.press("Report")).options("Open a gang") == ["Roses", "Dogs"]
    assert "### Dogs, turn 1" in (await mara.pick("Open a gang", "Dogs")).private


async def test_the_boss_does_not_overwrite_a_partners_orders_by_accident(sector, stage, mara):
    lee = stage.seat("Lee")
    await mara.run("gang invite", player=lee)
    await lee.press("Join")
    await mara.run("gang handover", player=lee, fighter="Nix")
    assert "Done" not in (await lee.run("orders", hex="E4")).labels
    await mara.run("orders")
    assert "**Scout E4** Nix\n**Work territory** Vex" in (await mara.press("Suggest orders")).private
    assert "**Stay** Nix" in (await mara.run("orders", task="stay", fighters="Nix")).private


async def test_sending_the_gang_to_work_fills_its_territories_and_keeps_its_claims(sector, gm, mara):
    for number in range(7):
        await mara.run("gang hire", rank="Ganger", name=f"R{number}")
    await gm.run("sector move", who="Vex", hex="D4")
    seen = await mara.run("orders", task="work")
    assert "**Work territory** Nix, R0, R1, R2, R3, R4\n-#" in seen.private


async def test_with_the_clock_off_the_gangs_can_close_every_phase(sector, gm, mara, theo, ines):
    await gm.run("sector clock", set="off")
    for following in ("Turn 1: Movement", "Turn 1: Action", "Turn 1: Consolidation", "Turn 2: Assessment"):
        seen = [await seat.press("Done") for seat in (mara, theo, ines)]
        assert following in seen[-1].public


async def test_the_report_says_why_a_worker_or_a_hex_gave_nothing(sector, gm, mara):
    await mara.run("orders", task="work")
    await advance(gm, 2)
    await gm.run("sector move", who="Grub", hex="D3")
    await gm.run("gm edit", who="Nix", fact="Captor", value="Dogs")
    await advance(gm)
    report = (await mara.press("Report")).private
    assert "Nothing from D3, with a rival there." in report
    assert "Nothing from Nix: out of action" in report


async def test_a_gang_that_is_queueing_for_a_station_cannot_be_undone(campaign, stage, gm, mara, theo):
    await gm.run("sector create")
    await mara.run("gang create", name="Roses")
    founded = await theo.run("gang create", name="Dogs")
    await gm.run("sector start")
    refused = await gm.run("gm undo", entry=int(founded.public.split()[-1]))
    assert "can't be undone" in refused.private
    assert "**Dogs** settles" in await advance(gm)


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


async def test_a_fighter_who_changes_gangs_or_comes_back_starts_at_its_base(sector, gm):
    await gm.run("sector move", who="Vex, Nix", hex="D3")
    await gm.run("gm edit", who="Vex", fact="Gang", value="Dogs")
    assert "in F6" in (await gm.run("gang show", gang="Dogs")).private.partition("**Vex**")[2].splitlines()[0]
    for status in ("dead", "active"):
        await gm.run("gm edit", who="Nix", fact="Status", value=status)
    assert "in C3" in (await gm.run("gang show", gang="Roses")).private


async def test_the_gm_is_told_how_to_take_territory_that_is_on_the_map(sector, gm):
    seen = await gm.run("gm edit", who="Roses", fact="Remove territory", value="Slag")
    assert "/sector hex" in seen.private


async def test_a_gm_who_plays_cannot_read_a_rivals_credits_from_a_refusal(sector, gm):
    await gm.run("gang create", name="Wardens")
    seen = await gm.run("gm edit", who="Roses", fact="Credits", value="-1000000")
    assert "rules on **Roses**" in seen.public
    assert not seen.private


async def test_players_at_a_table_are_told_of_rumors_and_conditions(sector, rig, gm, mara, theo):
    await gm.run("sector condition", condition="bad_light")
    await gm.run("sector condition", condition="slime", gang="Rats")
    await mara.run("orders", task="assault", hex="B7")
    await theo.run("orders", task="stay")
    rig(Absence=12)
    await advance(gm, 2)
    panel = (await mara.run("confront")).private
    assert "Bad light, for Roses: -1 to hit" in panel
    assert "Rats has heard Rumors: +1 on ammo rolls." in panel
    assert "Slime" not in panel


async def test_every_station_of_the_largest_map_is_on_offer(campaign, gm, mara):
    assert "30 stations" in (await gm.run("sector create", gangs=24)).public
    await mara.run("gang create", name="Roses")
    asked = await gm.run("sector start")
    lists = [asked.options(label) for label in asked.labels if label.startswith("Choose one")]
    assert list(map(len, lists)) == [25, 5]
    assert f"station at **{lists[1][-1]}**" in (await mara.pick(asked.labels[-1], lists[1][-1])).public


async def test_last_orders_can_be_changed(sector, mara):
    await mara.run("orders", task="work", done=True)
    assert "**Stay** Vex, Nix" in (await mara.run("orders", task="stay", done=True)).private


async def test_done_with_no_orders_is_pointed_out(sector, mara, theo):
    assert "nobody will work" in (await mara.press("Done")).private
    await theo.run("orders", task="work")
    assert "nobody will work" not in (await theo.press("Done")).private
