"""The private panels, for a player who types nothing."""

from tests.bot.games.underhive.battles.scenes import FACING


async def test_the_panel_says_why_there_is_nobody_to_shoot(start, mara):
    await start(FACING | {"Grub": "A32"})
    assert "Lasgun: its range is 24 m, and Grub is at 27 m." in (await mara.press("Take turn")).private


async def test_loot_is_carried_off_from_the_panel(start, mara, theo, rig):
    rig(Loot=1)
    await start(scenario="scavengers", field=None)
    assert "Get away" not in (await mara.press("Take turn")).options("Move")
    await mara.pick("Move", "Use the objective")
    for seat in (theo, mara, theo):
        await seat.run("battle pass")
    await mara.press("Take turn")
    assert "Vex **carries off** the loot" in (await mara.pick("Move", "Get away")).public


async def test_every_fighter_of_a_long_block_can_be_reached(hire, stage, gm, mara, theo, rig):
    await hire(mara, "Roses", **{f"Rose {n}": ("Ganger",) for n in range(1, 7)})
    await hire(theo, "Dogs", Grub=("Ganger",))
    rig(Initiative=(6, 5, 4, 3, 2, 2, 1), **{"Roll-off": (2, 1)})
    await gm.run("battle start", name="The market")
    stage.here = stage.thread("The market")
    await mara.press("Take turn")
    await mara.press("Play Rose 4")
    assert "Rose 6's turn" in (await mara.press("Play Rose 6")).private


async def test_an_engaged_psyker_is_offered_her_power_and_no_move(make, stage, rig, gm, mara, theo):
    await make(mara, "Vex", "Psyker")
    await make(theo, "Grub")
    rig(Initiative=(1, 6), Attack=2, Defence=5, Wound=(1, 1, 1))
    await gm.run("battle start")
    stage.here = stage.channel.threads[-1]
    await theo.run("melee", target="Vex")
    panel = await mara.press("Take turn")
    assert panel.options("Use Firebolt") == panel.options("Fight") == ["Grub"]
    assert "Walk to" not in str([each.components for each in panel.messages])


async def test_a_search_is_offered_under_move_only_while_she_has_a_move(duel, mara, theo):
    await mara.run("battle pass")
    await theo.run("battle hide", cover="heavy")
    assert "Pick a search under Move" in (await mara.press("Take turn")).private
    walked = await mara.pick("Move", "Walk to heavy cover")
    assert "under Move" not in walked.private
    assert "Every foe is hidden. If you have come close to one, use /battle search." in walked.private
