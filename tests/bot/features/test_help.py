import pytest

from bot.core.systems import SYSTEMS
from bot.features.registry import GAMES
from bot.party.party_game import PartyGame
from tests.support.examples import faults_in


async def test_outside_a_campaign_help_says_how_to_start_or_where_to_go(stage, gm, mara):
    assert "Manage Threads" in (await mara.run("help")).private
    home = stage.here = stage.new_thread("Story", gm)
    await gm.run("quickstart campaign")
    stage.here = stage.channel
    text = (await gm.run("help")).private
    assert home.mention in text
    assert faults_in(text) == []


async def test_a_newcomer_is_offered_a_gang(campaign, mara):
    assert "you are new here" in (await mara.run("help")).private
    assert "musters" in (await mara.press("Take a ready gang")).public


async def test_help_follows_the_phase_and_the_role(ready, gm, mara):
    for moment in ("story play", "Assessment", "Movement", "Action", "Consolidation"):
        for_gm, for_player = (await gm.run("help")).private, (await mara.run("help")).private
        assert f"{moment} · you are the GM" in for_gm
        assert f"{moment} · you are a player" in for_player
        assert "/gm advance" in for_gm
        assert "/gm" not in for_player
        assert faults_in(for_gm + for_player) == []
        await gm.run("gm advance", now=True)


async def test_help_leads_to_the_tools_of_a_story(ready, gm, mara):
    for seat, commands in ((gm, ("/scene", "/narrate", "/gang bot")), (mara, ("/say", "/test", "/whisper"))):
        text = (await seat.run("help")).private
        assert [each for each in commands if each not in text] == []


async def test_a_gm_who_plays_is_told_to_give_her_orders(stage, gm):
    await gm.run("quickstart campaign", bots=1)
    text = (await gm.run("help")).private
    assert "**Give your orders." in text
    assert "/gm advance" in text


async def test_in_a_battle_help_is_about_the_battle(face_off, gm, mara):
    seen = await mara.run("help")
    assert "The sump, round 1" in seen.private
    assert "To do (1)" in seen.labels
    assert faults_in(seen.private + (await gm.run("help")).private) == []


@pytest.mark.parametrize("system", [key for key, game in GAMES.items() if isinstance(game.cast, PartyGame)])
async def test_help_knows_each_small_game(gm, mara, system):
    await gm.run("campaign create", name="Tale", system=system)
    command = SYSTEMS[system].command_hint
    assert f"`{command} create`" in (await mara.run("help")).private
    await mara.run(
        f"{command[1:]} create", name="Ash", **{"ideology": "Server"} if system == "hellspace" else {}
    )
    for seat in (gm, mara):
        text = (await seat.run("help")).private
        assert SYSTEMS[system].name in text
        assert faults_in(text) == []
    assert "Ash" in (await mara.press("My sheet")).private


async def test_help_explains_one_command(stage, mara):
    assert "`cover`" in (await mara.run("help", command="/shoot")).private
    assert "`/gang hire`" in (await mara.run("help", command="gang")).private
    assert "no command like" in (await mara.run("help", command="zzzzqq")).private
    assert "gm undo" in await mara.suggestions("help", "command", "und")
