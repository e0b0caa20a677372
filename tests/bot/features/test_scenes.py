import pytest
from sqlalchemy import event

from rules.play import DAY, HOUR
from tests.support.exports import exported


@pytest.fixture
async def scene(stage, gm, mara, theo):
    await gm.run("campaign create", name="The Ark", system="arkbound")
    await mara.run("arkbound create", name="Ash")
    await theo.run("arkbound create", name="Birch")
    opened = await gm.run("scene", name="The airlock", hours=10)
    stage.here = stage.thread("The airlock")
    return opened


async def post(player, words="I wait."):
    await player.actor.send(player.stage.here, words)
    return player.stage.look("A message")


async def test_a_silent_player_is_nudged_once_and_then_the_gm_is_told(stage, scene, gm, mara, theo):
    assert "✓ Ash" in (await post(mara)).public
    assert "Post as Birch" in (await theo.run("todo")).private
    nudge = (await stage.wait(10 * HOUR)).public
    assert (theo.mention in nudge, mara.mention in nudge) == (True, False)
    told = await stage.wait(5 * HOUR)
    assert f"{gm.mention} Still no word from Birch" in told.public
    assert not (await stage.wait(21 * DAY)).public
    assert "Only a GM" in (await mara.press("Move on")).private
    assert "moves on without Birch" in (await gm.press("Move on")).public
    assert "out of date" in (await gm.press("Move on", on=told)).private
    await mara.run("say", words="Hello?")
    await stage.wait(10 * HOUR)
    await stage.wait(5 * HOUR)
    assert mara.mention in (await gm.pick("Hand Birch to", "Ash's player")).public
    assert "Birch" in (await mara.run("test", stat="Guile", fighter="Birch")).public


async def test_a_scene_has_no_deadline_while_any_of_its_cast_fights(stage, scene, gm, theo):
    timed = "Post as Birch in **The airlock**.\n-# By <t:"
    assert timed in (await theo.run("todo")).private
    await gm.run("arkbound create", name="Lurker", npc=True)
    await gm.run("arkbound fight start")
    todo = (await theo.run("todo")).private
    assert ("Post as Birch" in todo, timed in todo) == (True, False)


async def test_the_gm_is_next_once_all_have_posted_even_across_a_restart(stage, scene, gm, mara, theo):
    await mara.run("roll", dice="d6")
    await stage.restart()
    assert "the GM is next" in (await post(theo)).public
    assert gm.mention in (await stage.wait(10 * HOUR)).public
    assert "▶ **Ash**" in (await post(gm)).public


async def test_no_message_is_stored_and_one_outside_a_scene_reaches_no_database(
    stage, engine, scene, gm, mara
):
    statements = []

    def note(connection, cursor, statement, parameters, *more):
        statements.append(f"{statement} {parameters}")

    async def cost(channel):
        stage.here = channel
        statements.clear()
        event.listen(engine.sync_engine, "before_cursor_execute", note)
        await post(mara, "my own words")
        event.remove(engine.sync_engine, "before_cursor_execute", note)
        return "".join(statements)

    thread = stage.here
    inside = await cost(thread)
    assert ("PostedInScene" in inside, "own words" in inside) == (True, False)
    assert not await cost(stage.channel)
    await gm.run("scene")
    await gm.press("Close")
    await cost(thread)
    assert not await cost(thread)


async def test_a_bad_scene_is_refused_with_what_was_typed(scene, gm):
    await gm.run("scene")
    await gm.press("New scene")
    refused = (await gm.fill(name="The long dark", cast="Ash", hours="day")).private
    assert "whole number" in refused
    assert "The long dark" in refused


async def test_whispers_go_every_way_and_wait_in_todo(scene, gm, mara, theo):
    assert not (await gm.run("whisper", to="Ash", words="Birch is *lying*.")).public
    assert "lying" not in (await theo.run("todo")).private + (await theo.run("log")).private
    assert "The GM** whispers to Ash" in (await mara.run("todo")).private
    assert r"Birch is \*lying\*." in (await mara.press("2 · Read")).private
    await mara.press("Reply")
    await mara.fill(words="About what?")
    assert "Ash** whispers to the GM: About what?" in (await gm.run("todo")).private
    assert "lying" not in (await mara.run("todo")).private
    await mara.run("whisper", to="Birch", words="I know.")
    assert "I know." in (await theo.run("todo")).private
    await mara.run("privacy erase", confirm=True)
    assert "I know." not in (await theo.run("todo")).private + (await theo.run("log")).private
    long = (await theo.run("whisper", to="GM", words="hush " * 320)).private
    assert "up to 1,500" in long
    assert long.count("hush") == 320


async def test_all_of_it_can_be_undone_and_survives_an_export(stage, scene, gm, mara):
    await gm.run("whisper", to="Ash", words="Not this.")
    await gm.run("gm undo")
    await gm.press("Undo")
    await gm.run("whisper", to="Ash", words="But this.")
    await gm.run("test", stat="Guile", call="Ash", reason="the lock")
    await gm.run("arkbound create", name="Lurker", unseen=True)
    await gm.pick("Bring on", "Lurker")
    await gm.run("gm undo")
    await gm.press("Undo")
    data = await exported(gm)
    stage.here = stage.guild.create_text_channel("sequel")
    await gm.run("campaign import", file=("ark.json", data), name="Copy")
    todo = (await mara.run("todo")).private.partition("### Copy")[2]
    assert ("But this." in todo, "the lock" in todo, "Not this." in todo) == (True, True, False)
    assert "Unseen NPCs (1)" in (await gm.run("scene")).labels


async def test_where_the_bot_opens_no_threads_a_scene_is_played_in_place(stage, gm, mara):
    stage.here = stage.new_thread("Our game", gm)
    await gm.run("campaign create", name="The Ark", system="arkbound")
    await mara.run("arkbound create", name="Ash")
    await gm.run("scene", name="The airlock")
    assert "the GM is next" in (await post(mara)).public
