from bot.demo import mapped, story


async def test_the_demo_plays_a_mapped_round_with_its_pictures(stage, rig):
    await mapped.play(await story.gather(stage))
    posts = [each for each in stage.messages() if each.attachments and each.visible_to(None)]
    assert any("**Round 2**" in each.content for each in posts)
