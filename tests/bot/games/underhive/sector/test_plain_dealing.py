"""Each command does what it says or refuses, and each post says what happened."""

from tests.bot.games.underhive.sector.table import advance, report


async def test_a_defender_who_has_seen_the_assault_cannot_arm(raid, gm, ines):
    assert "opens again in Consolidation" in (await ines.run("gang hire", rank="Heavy")).private
    bought = await ines.run("character buy", fighter="Moll", item="Lasgun")
    assert "opens again in Consolidation" in bought.private
    assert "opens again in Consolidation" in (await ines.run("trade")).private
    assert "opens again in Consolidation" in (await ines.run("character shop", fighter="Moll")).private
    await advance(gm)
    assert "Heavy" in (await ines.run("gang hire", rank="Heavy")).public


async def test_bad_reports_are_refused_and_a_good_one_can_be_withdrawn(raid, mara, ines):
    assert "Roses fielded nobody" in (await report(mara, absent=["Vex", "Nix"])).private
    assert "Rats fielded nobody" in (await report(mara, absent=["Moll", "Tick"])).private
    assert "Moll has two rolls" in (await report(mara, fallen=["Moll"], survival="Moll: 11 45")).private
    assert "Vex has two rolls" in (await report(mara, survival="Vex: 1, 6")).private
    filed = await report(mara, fallen=["Moll"], survival="Moll: 11")
    assert "Withdraw the report" not in (await ines.run("confront")).labels
    panel = await mara.run("confront")
    assert "Roses withdraws its report from B7." in (await mara.press("Withdraw")).public
    assert not (await ines.press("Confirm", on=filed)).public
    assert "Roses reports on B7" in (await report(mara, fallen=["Moll"], survival="Moll: 45")).public
    assert "nothing changed" in (await mara.press("Withdraw", on=panel)).private


async def test_the_gm_is_told_what_closing_a_phase_settles_and_so_is_the_table(raid, rig, gm, mara):
    await report(mara, fallen=["Moll"], survival="Moll: 11")
    warning = (await gm.run("gm advance")).private
    assert "report from B7 will be confirmed:** Roses won, with serious injuries for Moll" in warning
    rig(Shift=6)
    assert "**the report from B7 is confirmed**" in (await gm.press("Close Action")).public
    assert "injuries of Moll will stand as rolled" in (await gm.run("gm advance")).private
    assert "No shift was chosen in time for Moll" in (await gm.press("Close Consolidation")).public


async def test_a_dispute_with_no_ruling_counts_for_no_claim(raid, gm, mara, ines):
    await report(mara)
    await ines.press("Dispute")
    assert "disputed report from B7 will fall" in (await gm.run("gm advance")).private
    closed = await advance(gm, 2)
    assert "this turn counts for no claim there" in closed
    assert "has held B7" not in closed


async def test_the_autopilot_is_offered_by_a_gang_that_goes_away_after_the_moves(raid, mara, ines):
    await ines.run("away", autopilot=True)
    assert "Accept the autopilot" in (await mara.run("confront")).labels
    await ines.run("away", back=True)
    assert "Offer the autopilot" in (await mara.run("confront")).labels


async def test_orders_do_what_they_say(sector, gm, mara, theo, ines):
    assert "will work its territory" in (await mara.run("orders", note="Busy week")).private
    await theo.run("gang hire", rank="Gang Leader", name="Boss")
    assert "**Seek rare items** Grub, Skiv\n" in (await theo.run("orders", task="rarities")).private
    assert "**Maglev to C3** Moll, Tick" in (await ines.run("orders", hex="C3")).private
    moved = await advance(gm)
    assert "__Roses__, on standing orders\n**Work territory** Vex, Nix" in moved
    assert "Confrontation" not in moved


async def test_assessment_closes_when_the_last_gang_goes_away(sector, mara, theo, ines):
    for seat in (mara, theo):
        await seat.run("orders", task="work", done=True)
    assert "Turn 1: Movement" in (await ines.run("away")).public


async def test_the_gms_commands_do_what_they_say(sector, gm):
    await gm.run("gang create", name="Muties", npc=True)
    assert "never rolls for absence" in (await gm.run("away", gang="Muties")).private
    await gm.run("gm edit", who="Roses", fact="Credits", value="165")
    fined = await gm.run("sector penalty", gang="Roses", penalty="fine", credits=500)
    assert "is fined 500 credits, but can pay only 165." in fined.public
    await gm.run("gm npc", name="Pip", gang="Roses", **{"class": "Juve"})
    await gm.run("gm edit", who="Pip", fact="XP", value="21")
    assert "Ganger" in (await gm.run("character show", fighter="Pip")).text


async def test_story_play_has_territories_with_a_map_laid(campaign, rig, gm, mara, theo):
    await gm.run("sector create")
    rig(Territory=(2, 1, 4, 1), Exploring=4, Safe_trip=(6, 6))
    made = await mara.run("character create", name="Queen", **{"class": "Gang Leader"})
    assert "Slag" in made.private
    assert "Slag" not in made.public
    await mara.run("character create", name="Vex", **{"class": "Ganger"})
    await mara.press("Finish")
    await mara.run("downtime", errand="work", fighter="Vex")
    assert "works the Slag: 15 credits" in (await gm.press("Approve")).text
    await mara.run("downtime", errand="explore", fighter="Vex")
    assert "gains a territory: **Tunnels**" in (await gm.press("Approve")).text
    await mara.run("downtime", errand="work", fighter="Vex")
    await gm.run("gm advance")
    assert "errands are orders now" in (await gm.press("Approve")).private


async def test_a_new_characters_options_wait_for_trading_and_her_panel_says_so(campaign, gm, mara):
    await gm.run("sector create")
    await mara.run("character create", name="Vex", **{"class": "Ganger"})
    await gm.press("Roll for stations")
    await mara.press("C3")
    await advance(gm, 2)
    assert "Choose kit and options then" in (await mara.run("character setup")).private
    assert "opens again in Consolidation" in (await mara.run("character buy", item="Lasgun")).private
    assert "Finish setting up" not in (await mara.run("todo")).private
