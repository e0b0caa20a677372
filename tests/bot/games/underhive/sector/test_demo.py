from bot.demo import sector, story
from bot.demo.simulator import text_of


async def test_the_demo_plays_a_turn_on_the_map(stage):
    await sector.play(await story.gather(stage))
    posts = "\n".join(text_of(each) for each in stage.messages() if each.visible_to(None))
    assert "**H2** Ash Walkers against Gallows Kin" in posts
    assert "fight for" in posts
    assert "Standings after turn 1" in posts
    assert "banked" in stage.steps[-1][1].private
