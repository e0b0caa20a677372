import pytest

from rules.play import DAY, HOUR


def dms(stage, seat):
    inbox = stage.env.backend.dm_channels.get(seat.actor.id)
    return [each.content for each in stage.messages() if each.channel_id == inbox]


def pings(stage, seat):
    return [each.content for each in stage.messages() if seat.actor.id in each.ping_user_ids]


async def pass_days(stage, days):
    for _ in range(days * 4):
        await stage.wait(6 * HOUR)


@pytest.mark.parametrize(("way", "mentions", "direct"), [("mention", 2, 0), ("dm", 0, 2), ("off", 0, 0)])
async def test_a_choice_calls_once_and_reminds_once_in_the_chosen_way(
    campaign, stage, mara, theo, way, mentions, direct
):
    await mara.run("reminders", by=way)
    await theo.run("gang create", name="Sump Dogs")
    await theo.run("gang invite", player=mara)
    await pass_days(stage, 6)
    await stage.restart()
    await pass_days(stage, 2)
    assert (len(pings(stage, mara)), len(dms(stage, mara))) == (mentions, direct)


async def test_an_answered_choice_brings_no_reminder(campaign, stage, mara, theo):
    await theo.run("gang create", name="Sump Dogs")
    await theo.run("gang invite", player=mara)
    await mara.press("Join")
    assert not (await stage.wait(6 * DAY)).text


async def test_a_dm_points_to_a_thread_that_was_opened_with_it(ready, stage, gm, mara, theo):
    await mara.run("reminders")
    assert "**DM**" in (await mara.press("DM me")).private
    await gm.run("gm advance")
    (dm,) = dms(stage, mara)
    assert "Dust Falls" in dm
    assert "Assessment" in dm
    assert stage.thread("Turn 1").mention in dm
    assert (len(pings(stage, mara)), len(pings(stage, theo))) == (0, 1)


async def test_closed_dms_get_one_mention_instead(ready, stage, gm, mara):
    await mara.run("reminders", by="dm")
    stage.env.backend.users[mara.actor.id].bot = True  # The simulator's only way to refuse a DM.
    await gm.run("gm advance")
    assert ["DMs are closed" in each for each in pings(stage, mara)] == [True]


@pytest.mark.parametrize(("way", "direct"), [("mention", 2), ("off", 0), ("closed", 0)])
async def test_word_of_a_secret_reaches_only_its_reader(stage, gm, mara, theo, way, direct):
    await gm.run("campaign create", name="Ark", system="arkbound")
    await mara.run("arkbound create", name="Ash")
    await theo.run("arkbound create", name="Birch")
    await mara.run("reminders", by="dm" if way == "closed" else way)
    stage.env.backend.users[mara.actor.id].bot = way == "closed"
    assert not (await theo.run("whisper", to="Ash", words="Run.")).public
    assert not (await gm.run("test", stat="Guile", call="Ash", secret=True)).public
    assert [stage.channel.mention in each for each in dms(stage, mara)] == [True] * direct
    assert not [each for each in dms(stage, mara) if "Run" in each or "Birch" in each or "Guile" in each]
    assert not dms(stage, theo) + dms(stage, gm)

    stage.env.backend.users[mara.actor.id].bot = False
    assert "Birch** whispers to Ash" in (await mara.run("say", words="Well?")).private
    await mara.press("Read")
    assert "whisper" not in (await mara.run("say", words="Oh.")).private


async def test_a_turn_in_a_small_game_is_reminded_once(stage, gm, mara, rig):
    await gm.run("campaign create", name="Ark", system="arkbound")
    await mara.run("arkbound create", name="Ash")
    await gm.run("arkbound create", name="Thug", npc=True)
    await gm.run("arkbound fight start", foes="Thug")
    await pass_days(stage, 2)
    assert ["Still waiting" in each for each in pings(stage, mara)] == [False, True]


async def test_a_phase_reminds_once_even_when_it_is_extended(ready, stage, gm, mara):
    await gm.run("gm advance")
    await pass_days(stage, 3)
    await gm.run("gm extend", hours=48)
    await pass_days(stage, 2)
    assert len(pings(stage, mara)) == 2
