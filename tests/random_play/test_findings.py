"""Faults that random play has found, each cut down to its few steps."""

import pytest

from tests.support.exports import exported


async def test_a_story_of_a_small_game_brings_that_games_commands(gm, mara):
    await gm.run("quickstart story", system="arkbound")
    assert "Juno" in (await mara.run("arkbound create", name="Juno")).public


async def test_standing_orders_can_be_read_before_any_are_given(campaign, mara):
    assert "4 or more" in (await mara.run("battle standing")).private


@pytest.mark.parametrize("forum", [False, True])
async def test_an_imported_story_carries_its_scene_on_in_the_new_place(stage, gm, mara, forum):
    await gm.run("quickstart story", system="freeform", channel=stage.channel)
    await mara.run("freeform create", name="Juno")
    await gm.run("scene", name="The hatch")
    stage.here = stage.thread("The hatch")
    await mara.run("say", words="Open it.")
    file = "story.json", await exported(gm)
    stage.here = stage.new_thread("Elsewhere", gm)
    venue = {"channel": stage.forum} if forum else {}
    assert "Imported" in (await gm.run("campaign import", file=file, name="Again", **venue)).private
    if forum:
        assert sorted(each.name for each in stage.forum.threads) == ["Again", "The hatch"]
        stage.here = stage.thread("The hatch")
    assert "The hatch" in (await gm.run("scene")).private
    await mara.run("say", words="It is stuck.")
    assert "✓ Juno" in (await gm.run("scene")).private


async def test_a_briefing_for_a_bot_gang_calls_nobody(gm):
    founded = await gm.run("quickstart campaign", bots=1)
    gang = [each for each in await gm.suggestions("sector brief", "gang") if each in founded.public][-1]
    seen = await gm.run("sector brief", text="Lie low.", gang=gang)
    assert f"The GM has word for {gang}." in seen.public.splitlines()
