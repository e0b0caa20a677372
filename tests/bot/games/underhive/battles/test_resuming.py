import pytest


@pytest.mark.parametrize("answer", ["button", "names"])
async def test_a_battle_plays_on_once_it_knows_who_was_caught(make, stage, rig, gm, mara, theo, answer):
    await make(mara, "Vex", "Psyker")
    await make(theo, "Grub")
    await make(theo, "Skiv")
    rig(Initiative=(6, 2, 1), Power=(6, 6), Perils=6, Vortex=(1, 1))
    await gm.run("battle start")
    stage.here = stage.channel.threads[-1]
    await mara.run("power", target="Grub")
    if answer == "button":
        seen = await mara.press("Nobody else")
    else:
        await mara.press("Name them")
        seen = await mara.fill(ticked_inside=["Skiv"], ticked_edge=[])
    assert [each.ping_user_ids for each in seen.messages if "Next" in each.content] == [[theo.actor.id]]
