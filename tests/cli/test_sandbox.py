from bot.demo.sandbox import Sandbox
from bot.demo.story import Demo


async def test_the_demos_page_leads_to_each_game_and_to_a_map_campaign(stage, gm, mara, theo, rig):
    sandbox = Sandbox(Demo(stage, gm, mara, theo, set()))
    await sandbox.open()
    signs = {
        "A map campaign": "turn 1",
        "HeroHammer": "a fight",
        "Warphammer": "you are a player",
        "Hellspace": "you are a player",
        "Arkbound": "a fight",
        "Freeform": "you are a player",
        "Necromunda": "new here",
    }
    for label, sign in signs.items():
        await mara.press(label)
        await sandbox.switch_to(await sandbox.asked_for())
        text = (await mara.run("help")).private
        assert sign in text
        if label == "A map campaign":
            assert "**Base**" in (await mara.run("gang show")).private
        assert label in text or label == "A map campaign"
