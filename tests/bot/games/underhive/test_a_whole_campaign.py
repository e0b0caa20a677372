from bot.demo.simulator import text_of
from rules.play import DAY


async def test_from_creation_through_a_battle_and_an_advance_to_the_absence_d12(stage, rig, gm, mara, theo):
    await gm.run("campaign create", name="Dust Falls", channel=stage.forum)
    stage.here = home = stage.thread("Dust Falls")
    for seat, gang, name in ((mara, "Iron Roses", "Vex"), (theo, "Sump Dogs", "Grub")):
        await seat.run("gang create", name=gang)
        await seat.run("character create", **{"name": name, "class": "Ganger"})
        await seat.pick("Buy a weapon", "Lasgun")
        await seat.press("Finish")

    await mara.run("battle start", gangs="Sump Dogs")
    rig(Initiative=(6, 1))
    assert f"{mara.mention} with Vex" in (await theo.press("Fight")).public
    stage.here = stage.thread("Iron Roses v Sump Dogs")

    rig(Hit=5, Wound=4, Cover=2, Injury=6, Serious_injury=(2, 3), Shift=1, Survived=(2, 1))
    seen = await mara.run("shoot", target="grub", range=6, cover="partial")
    assert "Vex takes Grub **Out**" in seen.public
    assert "Iron Roses wins" in seen.public
    assert "XP: Vex +7" in seen.public
    assert {"Chest Wound", "Leg Wound", "Arm Wound"} <= set(seen.labels)

    assert "another player's" in (await theo.press("Arm Wound")).private
    assert "Chest Wound" in (await mara.press("Chest Wound")).public
    assert " 4  3  3  3  2  1  3  1  7" in (await theo.run("character show")).private

    rig(Advance=(3, 3), Which=5)
    assert "+1 Ballistic Skill" in (await mara.press("Advance")).public
    assert " 4  3  4  3  3  1  3  1  7" in (await mara.run("character show")).private

    stage.here = home
    await gm.run("gm advance")
    stage.here = stage.thread("Turn 1")
    await mara.run("orders", task="stay")
    reminder = await stage.wait(3 * DAY)
    assert theo.mention in reminder.public
    assert mara.mention not in reminder.public

    rig(Absence=8)
    (post,) = [each for each in (await stage.wait(DAY)).messages if "gave no word" in text_of(each)]
    assert post.channel_id == stage.here.id
    assert "**Sump Dogs** gave no word. D12 8: **The Old Grind**" in text_of(post)
    assert text_of(post).count("gave no word") == 1
