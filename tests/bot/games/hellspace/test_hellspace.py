import pytest
from sqlalchemy import select

from bot.store.models import journal
from bot.store.packing import unpack
from rules.play import DAY


@pytest.fixture(autouse=True)
async def ark(gm, rig):
    await gm.run("campaign create", name="The Ark", system="hellspace")


@pytest.fixture
async def shroom(mara):
    tags = "Chemical Stimulant Enthusiast (3), Vehicle Thief (2), Well Connected Low-Life (2)."
    await mara.run("hellspace create", name="Shroom", tags=tags)


async def test_a_server_is_rolled_and_faces_a_challenge(mara, rig):
    rig(Role=3, Wild_Card=(1, 1), Challenge=(2, 6, 4))
    made = await mara.run("hellspace create", name="Nouveau", ideology="Server", tags="Clean Freak")
    assert "Server Judge (3) · Clean Freak (2)" in made.public
    assert "Interface with a Machine · Punish an Enemy of the Godmachine · Sleep Through" in made.public
    assert "Nouveau gains Neon Blood" in (await mara.press("Neon Blood")).public
    faced = await mara.run("hellspace challenge", tag="judge", move="punish", risk="sentence the heretic")
    assert "**Success** for Nouveau as Server Judge, with Punish" in faced.public
    assert "Challenge **2, 6, 4**" in faced.public


async def test_a_second_hurt_is_worse_only_while_the_first_is_unfixed(gm, mara, rig, shroom):
    rig(Challenge=(3, 1))
    crisis = await mara.run("hellspace challenge", tag="Vehicle")
    assert "**Crisis**" in crisis.public
    await mara.run("hellspace add", to="gear", text="Bandage")
    await mara.press("Note a hurt")
    assert "is **hurt**: burnt hand" in (await mara.fill(what="burnt hand")).public
    assert "out of date" in (await mara.press("Note a hurt", on=crisis)).private
    await mara.run("hellspace fix")
    assert "is **hurt**" in (await mara.run("hellspace hurt", what="cracked rib")).public
    again = await mara.run("hellspace hurt", what="concussion")
    assert "**hurt again**" in again.public
    assert gm.mention in again.public


async def test_a_notable_is_picked_or_rolled_and_a_marked_move_adds_a_die(gm, rig):
    assert "Arkbound Investigator (3)" in (await gm.run("hellspace npc", name="Clarity")).private
    rig(Challenge=(1, 2, 3, 5), Notable=5)
    lie = await gm.run("hellspace challenge", move="Spot a Lie")
    assert "**Mess**" in lie.public
    assert "Challenge **1, 2, 3, 5**" in lie.public
    assert "29-Vine" in (await gm.run("hellspace npc", ideology="Server")).public
    assert "nobody to call" in (await gm.run("hellspace call", characters="Clarity")).private
    assert len(await gm.suggestions("hellspace npc", "name")) == 12


async def test_a_called_challenge_is_answered_or_rolls_itself(stage, gm, mara, rig, shroom):
    rig(Challenge=(4, 4, 1, 1, 6, 2))
    assert (
        mara.mention in (await gm.run("hellspace call", characters="Shroom", risk="the hull splits")).public
    )
    assert "as Vehicle Thief" in (await mara.press("Vehicle Thief")).public
    await gm.run("hellspace call", characters="Shroom")
    assert "**Success** for Shroom as Chemical" in (await stage.wait(2 * DAY)).public
    await gm.run("hellspace call", characters="Shroom")
    await mara.run("hellspace challenge", tag="No Tag")
    assert not (await stage.wait(2 * DAY)).public


async def test_a_call_keeps_no_tag_where_it_could_not_be_erased(stage, engine, gm, mara, shroom):
    await gm.run("hellspace call", characters="Shroom")
    await stage.wait(2 * DAY)
    async with engine.connect() as connection:
        stored = str(list(map(unpack, await connection.scalars(select(journal.c.told)))))
    assert "HellCall" in stored
    assert "Stimulant" not in stored


async def test_a_tag_button_is_its_players_and_counts_once(gm, mara, theo, shroom):
    called = await gm.run("hellspace call", characters="Shroom")
    assert "another player's" in (await theo.press("Vehicle Thief")).private
    assert "as Vehicle Thief" in (await mara.press("Vehicle Thief")).public
    assert "settled already" in (await mara.press("Vehicle Thief", on=called)).private


async def test_a_tag_that_was_dropped_after_the_call_cannot_answer_it(gm, mara, shroom):
    await gm.run("hellspace call", characters="Shroom")
    await mara.run("hellspace drop", name="Chemical")
    assert "for Tags that have changed, so nothing changed" in (await mara.press("Chemical")).private
    assert "as Vehicle Thief" in (await mara.press("Best Tag")).public


async def test_only_the_gm_goes_past_three_tags(gm, mara, shroom):
    assert "three Tags" in (await mara.run("hellspace add", to="tags", text="Pilot (2)")).private
    assert (
        "gains Pilot (4)"
        in (await gm.run("hellspace add", to="tags", text="Pilot 4", character="Shroom")).public
    )
    assert "loses Pilot (4)" in (await mara.run("hellspace drop", name="pilot")).public
    assert "Say which Tag" in (await mara.run("hellspace challenge")).private


async def test_odds_of_two_dice(mara):
    assert "11/36" in (await mara.run("odds hellspace", dice=2)).private
