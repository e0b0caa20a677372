"""The authorities and the GM's own gangs, on the map."""

import pytest

from tests.bot.games.underhive.sector.table import advance, attachment, choices


@pytest.fixture
async def muties(sector, gm):
    """A gang of two NPCs, which is not on the map."""
    await gm.run("gang create", name="Muties", npc=True)
    for name in ("Wart", "Stump"):
        await gm.run("gm npc", name=name, gang="Muties", **{"class": "Ganger"})


async def rule(gm, spot, winner, **boxes):
    await gm.run("confront", hex=spot)
    await gm.press("GM: rule")
    await gm.press(f"{winner} won")
    return (await gm.fill(**boxes)).public


async def test_a_gang_of_npcs_comes_on_to_the_map_whole(muties, gm):
    assert "/sector move" in (await gm.run("orders", gang="Muties", task="move", hex="D4")).private
    assert "/sector move" in (await gm.run("sector hex", hex="D4", owner="Muties")).private
    assert "Name the whole gang" in (await gm.run("sector move", who="Wart", hex="D4")).private
    assert "Now in **D4**: Wart and Stump" in (await gm.run("sector move", who="Muties", hex="D4")).public
    assert "Muties" in choices(await gm.run("orders"), "Open a gang")


async def test_a_gang_of_npcs_annexes_a_hex_and_leaves_it_when_recalled(muties, gm, mara):
    await gm.run("sector move", who="Muties", hex="P8")
    await gm.run("orders", gang="Muties", task="claim", hex="P9")
    assert "no errands" in (await gm.run("orders", gang="Muties", task="recruit")).private
    story = await advance(gm, 8)
    assert "**Muties annexes P9**" in story
    assert "**Muties** gave no word" not in story
    await gm.run("sector recall", force="Muties")
    assert "Muties" not in attachment(await mara.run("map"))["description"]
    assert "Wart and Stump" in (await gm.run("sector move", who="Muties", hex="D4")).public


async def test_a_gang_of_npcs_defends_its_land_and_flees_without_taking_a_station(muties, gm, mara):
    await gm.run("sector move", who="Muties", hex="D4")
    await gm.run("sector hex", hex="D4", owner="Muties")
    await mara.run("orders", task="assault", hex="D4")
    assert "**D4** Roses against Muties" in await advance(gm, 2)
    await mara.run("confront")
    assert gm.mention in (await mara.press("Offer the autopilot")).public
    assert "the fight for" in (await gm.press("Accept")).public.lower()
    assert "**Muties flees the sector**" in (await gm.run("sector hex", hex="D4", owner="Roses")).public


async def test_a_force_assaults_the_owner_of_a_hex_in_which_nobody_stands(sector, gm):
    await gm.run("sector send", force="flamingos", hex="D4")
    await gm.run("orders", gang="Flamingos", task="assault", hex="D3")
    assert "**D3** The Flamingos against Roses" in await advance(gm, 2)
    assert "The Flamingos falls back to D4" in await rule(gm, "D3", "Roses")


async def test_a_force_crosses_a_gangs_land_in_peace_and_is_found_where_it_stands(sector, gm):
    await gm.run("sector send", force="guilders", hex="D4")
    assert "**Move to D3**" in (await gm.run("orders", gang="Guilders", hex="D3")).private
    assert "Confrontation" not in await advance(gm)
    assert "### D3" in (await gm.run("map", hex="Guilders")).private


async def test_a_force_is_offered_no_order_that_would_do_nothing(sector, gm):
    await gm.run("sector send", force="flamingos", hex="D4")
    await gm.run("orders", gang="Flamingos")
    suggested = (await gm.press("Suggest")).private
    assert ("**Stay**" in suggested, "Scout" in suggested, "Seek" in suggested) == (True, False, False)
    assert "claim nothing" in (await gm.run("orders", gang="Flamingos", task="claim", hex="D5")).private
    assert "**Move to D5**" in (await gm.run("orders", gang="Flamingos", hex="D5")).private
    party = await gm.pick("Choose who", "Flamingo 4")
    assert (choices(party, "Scout or claim"), "Recruit" in party.labels) == ([], False)


async def test_a_patrol_that_assaults_a_wanted_gang_confronts_it_once(sector, gm, mara):
    await gm.run("sector penalty", gang="Roses", penalty="sanction")
    await gm.run("sector send", force="arbites", hex="C2")
    await gm.run("orders", gang="Arbites", task="assault", hex="C3")
    await mara.run("orders", task="stay")
    assert (await advance(gm)).count("Confrontation in C3") == 1


async def test_a_gang_drives_a_force_off_its_land_and_keeps_its_captive_when_the_force_goes(sector, gm, mara):
    await gm.run("gm settings", injuries="classic")
    await gm.run("sector send", force="guilders", hex="D3")
    await mara.run("orders", task="assault", hex="D3")
    assert "**D3** Roses against Guilders" in await advance(gm, 2)
    assert "Guilders falls back to" in await rule(
        gm, "D3", "Roses", fallen=["Guild Guard 2"], survival="Guild Guard 2: 61"
    )
    await gm.run("sector recall", force="Guilders")
    assert "**Captives** Guild Guard 2" in (await mara.run("trade")).private


async def test_a_force_that_is_handed_to_a_player_is_a_late_arrival(sector, stage, gm):
    await gm.run("sector send", force="flamingos", hex="D4")
    handed = await gm.run("gang handover", gang="Flamingos", player=stage.seat("Noor").actor)
    assert "**The Flamingos** arrives late" in handed.public
