import pytest

from rules.play import DAY


@pytest.fixture
async def turn(rivals, stage, gm):
    await gm.run("gm edit", who="Iron Roses", fact="Add territory", value="Settlement")
    seen = await gm.run("gm advance")
    stage.here = stage.thread("Turn 1")
    return seen


async def test_story_play_has_no_clock(rivals, stage, mara):
    assert not (await stage.wait(100 * DAY)).public
    assert "story play" in (await mara.run("orders")).private


async def test_downtime_waits_for_one_tap_from_the_gm(rivals, rig, gm, mara):
    await mara.run("downtime", errand="explore")
    assert "Only a GM" in (await mara.press("Approve")).private
    rig(Exploring=4, Territory=(2, 1), Safe_trip=(6, 6))
    assert "**Slag**" in (await gm.press("Approve")).public
    await mara.run("downtime", errand="work")
    await gm.press("Approve")
    assert "**Credits** 140" in (await mara.run("character show")).private


async def test_a_rare_offer_can_be_bought_once(rivals, rig, gm, mara):
    await gm.run("gm edit", who="Vex", fact="Credits", value="1000")
    await mara.run("downtime", errand="rarities")
    rig(Offers=1, Rare_trade=(1, 1), Which=1, Safe_trip=6)
    await gm.press("Approve")
    (offer,) = [each for each in (await mara.run("character shop")).options("Buy") if "rare" in each]
    assert offer not in (await mara.pick("Buy", offer)).options("Buy")


async def test_advance_asks_first_when_gangs_have_yet_to_answer(turn, gm, mara):
    await mara.run("orders", task="work")
    seen = await gm.run("gm advance")
    assert "Yet to answer: Sump Dogs" in seen.private
    assert not seen.public
    assert "gave no word" in (await gm.press("Close Assessment")).public


async def test_a_second_gm_who_advances_at_the_same_moment_is_asked_first(turn, stage, gm):
    other = stage.seat("Ines")
    await gm.run("campaign gm", player=other)
    await gm.run("gm advance", now=True)
    assert not (await other.run("gm advance", now=True)).public


async def test_sealed_orders_stay_private_until_assessment_closes(turn, gm, mara, theo):
    seen = await mara.run("orders", task="work")
    assert "Vex" not in seen.public
    assert "Work" not in (await theo.run("log")).private
    assert "not in Iron Roses" in (await theo.run("orders", gang="Iron Roses")).private
    assert "Vex" in (await gm.run("gm advance", now=True)).public


async def test_a_phase_closes_when_every_gang_is_done(turn, mara, theo):
    await mara.press("Done", on=turn)
    assert "Movement" in (await theo.press("Done", on=turn)).public
    assert "earlier phase" in (await theo.press("Done", on=turn)).private


async def test_income_is_collected_in_consolidation_and_reported_in_private(turn, rig, gm, mara):
    await mara.run("orders", task="work")
    rig(Settlement=1)
    for _ in range(3):
        seen = await gm.run("gm advance", now=True)
    assert "Income" not in seen.public
    assert "25" in (await mara.press("Report")).private
    assert "**Credits** 25" in (await mara.run("gang show")).private
    assert "Turn 2" in (await gm.run("gm advance", now=True)).public


async def test_a_joyride_jails_juves_until_bail_is_paid(turn, make, rig, gm, mara, theo):
    await make(theo, "Skiv", "Juve")
    await mara.run("orders", task="stay")
    rig(Absence=1, Juves=1, Bail=2)
    assert "Skiv in the cells" in (await gm.run("gm advance", now=True)).public
    assert "Bail is 2 credits" in (await theo.press("Pay bail")).private
    await theo.run("gang give", credits=2, **{"from": "Grub"})
    assert "out of the cells" in (await theo.press("Pay bail")).public
