"""In a game without gangs, a character of her own makes a GM a player. Her NPCs don't."""

import pytest

GAMES = {
    "herohammer": "hero",
    "warphammer": "warphammer",
    "hellspace": "hellspace",
    "arkbound": "arkbound",
    "freeform": "freeform",
}


@pytest.mark.parametrize(("system", "game"), GAMES.items())
async def test_she_reads_her_npcs_and_no_players_secret(gm, mara, system, game):
    await gm.run("campaign create", name="Secrets", system=system)
    how = {"ideology": "Server"} if system == "hellspace" else {}
    await gm.run(f"{game} create", name="Ogre", npc=True, **how)
    await gm.run(f"{game} party note", character="Ogre", text="Fears mice")
    await mara.run("roll", dice="d6 picking pockets", secret=True)
    assert "picking pockets" in (await gm.run("log")).private

    await gm.run(f"{game} create", name="Tick", **how)
    log = (await gm.run("log")).private
    assert "picking pockets" not in log
    assert "Fears mice" in log
    assert "secret roll" not in (await gm.run("todo")).private
    assert "Fears mice" in (await gm.run(f"{game} sheet", character="Ogre")).private


async def test_she_gets_only_the_whispers_and_secret_tests_that_are_for_her(gm, mara, theo):
    await gm.run("campaign create", name="Secrets", system="herohammer")
    for seat, name in ((gm, "Tick"), (mara, "Vex"), (theo, "Nix")):
        await seat.run("hero create", name=name)
    await mara.run("whisper", to="Nix", words="Tick is a spy")
    await mara.run("whisper", to="GM", words="Is the door locked?")
    await mara.run("test", stat="DEX", reason="palming", secret=True)
    await gm.run("test", stat="INT", call="Vex", reason="the ambush", secret=True)
    await mara.run("todo")
    await mara.press("1")
    await mara.press("Roll")
    log = (await gm.run("log")).private
    assert "Is the door locked?" in log
    assert not any(secret in log for secret in ("a spy", "palming"))
    assert "Read 1 secret roll" in (await gm.run("todo")).private
    await gm.run("campaign gm", player=theo)
    assert "secret roll" not in (await theo.run("todo")).private
