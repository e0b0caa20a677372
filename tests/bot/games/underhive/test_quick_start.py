import re


async def test_an_empty_server_reaches_a_first_shot_in_five_interactions_with_one_player(
    stage, gm, mara, rig
):
    rig(Initiative=(6, 6, 6, 1))
    await gm.run("quickstart campaign")
    await mara.press("Take a ready gang")
    await mara.press("First fight")
    stage.here = stage.thread("first fight")
    await mara.press("Take turn")
    shot = await mara.pick("Shoot", "Scum")
    assert "Hit **" in shot.public
    assert len(stage.steps) == 5


async def test_two_players_reach_a_first_shot_in_five_commands_whatever_the_dice(stage, gm, mara, theo):
    await gm.run("quickstart campaign")
    await mara.run("quickstart gang")
    await theo.run("quickstart gang")
    started = await gm.run("battle start")
    stage.here = stage.thread(" v ")
    seat, target = (mara, "Nix") if mara.mention in started.public.rpartition("Next")[2] else (theo, "Vesna")
    assert re.search(r"Hit \*\*\d", (await seat.run("shoot", target=target)).public)
    assert len(stage.steps) == 5


async def test_a_ready_gang_is_paid_for_out_of_the_usual_thousand_credits(gm, mara, rig):
    await gm.run("campaign create", name="Plain")
    seen = await mara.run("quickstart gang", name="Iron Roses", house="goliath")
    assert "**Iron Roses** of House Goliath" in seen.public
    assert "First fight" not in seen.labels
    roster = (await mara.press("Roster")).private
    # Fighters: 120 + 60 + 5 x 50 + 2 x 25. Weapons: 60 + 130 + 25 + 25 + 30 + 30 + 20 + 15 + 20.
    assert f"{1000 - 480 - 355}" in roster
    assert "XP" in (await mara.run("log")).private


async def test_a_ready_gang_of_outlanders_is_of_no_house(campaign, mara):
    assert "of the Outlanders" in (await mara.run("quickstart gang", house="Outlanders")).public


async def test_a_double_tap_makes_one_gang_and_one_first_fight(gm, mara, rig):
    welcome = await gm.run("quickstart campaign")
    mustered = await mara.press("Take a ready gang", on=welcome)
    assert "already" in (await mara.press("Take a ready gang", on=welcome)).private
    await mara.press("First fight", on=mustered)
    assert "one first fight" in (await mara.press("First fight", on=mustered)).private


async def test_a_quicker_scum_takes_its_turn_without_the_gm(ready, gm, theo, rig):
    rig(Initiative=(1, 1, 1, 6), Hit=1)
    seen = await theo.press("First fight")
    assert gm.mention not in seen.public
    assert f"Next: {theo.mention}" in seen.public


async def test_nobody_picks_a_fight_for_another_players_gang(ready, mara):
    assert "Only the boss of Sump Dogs" in (await mara.press("First fight")).private


async def test_ready_gangs_never_run_out_of_names(stage, gm, rig):
    await gm.run("quickstart campaign")
    posts = [(await stage.seat(f"Player {at}").run("quickstart gang")).public for at in range(8)]
    assert len({re.search(r"musters \*\*(.*?)\*\*", each)[1] for each in posts}) == 8
    assert len({re.search(r"Leader\*\* (.*)", each)[1] for each in posts}) == 8


async def test_a_second_ready_campaign_gets_a_name_of_its_own(stage, gm):
    await gm.run("quickstart campaign")
    assert "Dust Falls 2" in (await gm.run("quickstart campaign", channel=stage.forum)).public


async def test_a_ready_campaign_needs_manage_threads(mara):
    assert "Manage Threads" in (await mara.run("quickstart campaign")).private


async def test_the_quick_start_works_in_a_single_thread(stage, gm, mara, rig):
    stage.here = stage.new_thread("Our game", gm)
    rig(Initiative=(6, 6, 6, 1))
    await gm.run("quickstart campaign")
    await mara.press("Take a ready gang")
    await mara.press("First fight")
    assert "first fight, round 1" in (await mara.run("help")).private
    assert "Hit **" in (await mara.run("shoot", target="Scum")).public
