import re

from tests.bot.games.underhive.sector.table import advance, set_up


async def test_a_solo_game_opens_at_once_and_waits_only_for_its_player(stage, gm):
    seen = await gm.run("quickstart campaign", bots=2, level="hard")
    assert seen.public.count("hard bot") == 2
    assert "Turn 1: Assessment" in seen.public
    stage.here = stage.thread("Turn 1")
    await gm.press("Orders")
    assert "Work territory" in (await gm.press("Hold")).private
    moved = (await gm.press("Done")).public
    assert "Turn 1: Movement" in moved
    assert re.search(r"__Ash Saints__\n\*\*(Scout|Claim)", moved)
    sheet = (await gm.run("gang show", gang="Ash Saints")).private
    assert "run by a bot" in sheet
    assert "Credits" not in sheet
    assert "11 fighters" in sheet, "It has hired two Gangers with autoguns, out of the 165 credits left"


async def attack_a_bot(stage, rig, gm, mara, theo):
    await set_up(stage, rig, gm, [mara, theo])
    assert "A bot now runs **Dogs**" in (await theo.run("gang bot", gang="Dogs")).public
    await gm.run("sector move", who="Roses", hex="F5")
    await mara.run("orders", task="claim", hex="F5", done=True)
    await mara.run("orders", done=True)


async def test_a_bot_fights_in_a_thread_with_no_waiting_and_bears_a_grudge(
    campaign, stage, rig, gm, mara, theo
):
    await attack_a_bot(stage, rig, gm, mara, theo)
    panel = await mara.run("confront")
    assert "Report a tabletop game" not in panel.labels
    begun = await mara.press("Accept a mapped battle")
    assert f"Next: {mara.mention}" in begun.public
    assert theo.mention not in begun.public
    assert stage.thread("F5: Roses v Dogs")
    assert "grudge against Roses" in (await mara.run("gang show", gang="Dogs")).private


async def test_the_autopilot_fights_a_bot_that_is_ignored(campaign, stage, rig, gm, mara, theo):
    await attack_a_bot(stage, rig, gm, mara, theo)
    assert re.search(r"fight for \W*F5", (await mara.run("orders", done=True)).public)


async def test_bots_fight_each_other_in_one_line_with_no_thread(campaign, stage, rig, gm, mara, theo):
    await attack_a_bot(stage, rig, gm, mara, theo)
    await gm.run("confront")
    await gm.press("GM: call it off")
    await gm.run("gang bot", gang="Roses")
    await gm.run("gm advance")
    await gm.press("Close Action")
    await advance(gm, 2)
    posted = await advance(gm)
    assert re.search(r"fight for \W*F5", posted)
    assert "Battle" not in posted
    assert "Roses v Dogs" not in posted


async def test_a_person_takes_over_from_a_bot(campaign, stage, rig, gm, mara, theo):
    await set_up(stage, rig, gm, [mara, theo])
    await gm.run("gang bot", gang="Dogs")
    assert "no gang" in (await theo.run("orders")).private
    await gm.run("gang handover", player=theo, gang="Dogs")
    assert "Grub" in (await theo.run("orders", task="work")).private
    assert (
        "Movement" not in (await mara.run("orders", task="work", done=True)).public.partition("### Turn")[2]
    )


async def test_a_bot_answers_its_questions_at_once(stage, gm, mara):
    await gm.run("quickstart campaign")
    await gm.run("gang bot", count=2)
    rolled = await gm.run("sector start")
    assert rolled.public.partition("The gangs settle:")[2].count(" at **") == 2
    assert "a bot" not in rolled.public


async def test_the_quick_starts_map_shrinks_to_fit_two_gangs(ready, gm, mara):
    assert await mara.suggestions("map", "hex", "q1")
    await gm.run("gm advance")
    assert not any(each.startswith("Q1") for each in await mara.suggestions("map", "hex", "q1"))
