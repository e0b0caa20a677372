from bot.demo import mapped, story
from bot.demo.simulator import text_of


async def test_the_demo_plays_a_mapped_round_with_its_pictures(stage, rig):
    await mapped.play(await story.set_up(stage))
    posts = [each for each in stage.messages() if each.attachments and each.visible_to(None)]
    assert any("**Round 2**" in text_of(each) for each in posts)
