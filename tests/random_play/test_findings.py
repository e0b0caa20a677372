"""Faults that random play has found, each cut down to its few steps."""


async def test_a_story_of_a_small_game_brings_that_games_commands(gm, mara):
    await gm.run("quickstart story", system="arkbound")
    assert "Juno" in (await mara.run("arkbound create", name="Juno")).public


async def test_standing_orders_can_be_read_before_any_are_given(campaign, mara):
    assert "4 or more" in (await mara.run("battle standing")).private
