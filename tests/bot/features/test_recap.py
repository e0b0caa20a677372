import re


def linked(stage, text):
    """Return the messages that a recap links to."""
    by_place = {(each.channel_id, each.id): each for each in stage.messages()}
    found = re.findall(rf"\(<https://discord.com/channels/{stage.guild.id}/(\d+)/(\d+)>\)", text)
    return [by_place[int(channel), int(message)] for channel, message in found]


async def test_a_recap_starts_after_my_last_act_and_links_to_each_post(campaign, stage, gm, mara, theo):
    await theo.run("roll", dice="d6", reason="before")
    await mara.run("roll", dice="d6", reason="mine")
    after = await theo.run("roll", dice="d6", reason="after")
    recap = (await mara.run("recap")).private
    assert re.findall("before|mine|after", recap) == ["after"]
    assert [each.id for each in linked(stage, recap)] == [after.messages[0].id]
    assert "before" in (await mara.press("Further back")).private


async def test_a_recap_links_into_a_battles_thread_and_offers_what_waits(face_off, stage, mara, theo, rig):
    rig(Hit=1)
    await mara.press("Take turn")
    await mara.pick("Shoot", "Nix")
    recap = await theo.run("recap")
    assert "**Your news**" in recap.private
    assert "Next:" not in recap.private
    assert "Vesna" in linked(stage, recap.private)[-1].content
    assert "To do (1)" in recap.labels


async def test_a_recap_keeps_a_rivals_secrets(ready, gm, mara, theo):
    await mara.run("roll", dice="d6")
    await theo.run("roll", dice="d6", reason="a plot", secret=True)
    await theo.run("character buy", item="Sword", fighter="Nix")
    assert "No news" in (await mara.run("recap")).private
    assert "a plot (secret)" in (await gm.run("recap")).private


async def test_a_long_absence_fits_one_message_with_my_news_and_the_milestones(ready, gm, mara, theo):
    await gm.run("gm xp", fighter="Vesna", amount=1)
    await gm.run("gm advance")
    for at in range(25):
        await theo.run("roll", dice="d6", reason=f"number {at} " + "**long** " * 40)
    recap = await mara.run("recap")
    assert len(recap.messages) == 1
    for wanted in ("Vesna", "Turn 1: Assessment", "number 24", "more things"):
        assert wanted in recap.private


async def test_harm_to_my_fighter_outlasts_later_chatter(face_off, mara, theo, rig):
    rig(Hit=5, Wound=6, Injury=3)
    await mara.run("shoot", target="Nix")
    for _ in range(12):
        await mara.run("roll", dice="d6")
    assert "Vesna puts Nix Down" in (await theo.run("recap")).private


async def test_what_was_undone_is_no_news(ready, gm, mara):
    await gm.run("gm xp", fighter="Vesna", amount=7)
    await gm.run("gm undo")
    await gm.press("Undo it")
    assert "Vesna" not in (await mara.run("recap")).private
