"""/gm correct"""

from tests.bot.games.underhive.battles.scenes import board


async def test_the_gm_corrects_the_cover_and_the_dice_stand(duel, stage, rig, gm, mara):
    rig(Hit=5, Wound=4, Injury=3, Recovery=3)
    await mara.run("shoot", target="Grub")
    assert "Only a GM" in (await mara.run("gm correct", cover="heavy")).private
    rig(Cover=4)
    seen = await gm.run("gm correct", cover="heavy")
    assert "Hit **5**" in seen.public
    assert "the save holds" in seen.public
    assert "won" not in board(stage)
    assert "Cover **4** (5+, kept)" in (await gm.run("gm correct", cover="partial")).public
    assert "Iron Roses won" in board(stage)


async def test_a_plan_that_plays_as_it_is_given_is_corrected(duel, stage, rig, gm, mara):
    rig(Hit=3, Wound=4, Injury=3, Recovery=3)
    await mara.run("plan", orders="shoot Grub")
    assert "Iron Roses won" in board(stage)
    assert "Hit **3** (4+: BS 3, kept)" in (await gm.run("gm correct", range=20)).public
    assert "won" not in board(stage)


async def test_a_plan_that_follows_a_rivals_turn_is_corrected(duel, stage, rig, gm, mara, theo):
    await theo.run("plan", orders="shoot Vex")
    rig(Hit=5, Wound=4, Injury=3, Recovery=3)
    await mara.run("battle pass")
    rig(Cover=4)
    seen = await gm.run("gm correct", cover="heavy")
    assert "Vex holds still" in seen.public
    assert "Grub hits Vex with the autogun, but the save holds" in seen.public
    assert "won" not in board(stage)


async def test_a_correction_keeps_the_plans_that_came_with_the_attack_and_keeps_them_secret(
    start, rig, gm, mara, theo
):
    await start(field=None)
    rig(Hit=3, Wound=1)
    await mara.run("plan", orders="Vex: shoot Brick; Nix: overwatch for Grub")
    assert "overwatch" not in (await gm.run("gm correct", range=20)).public
    assert "overwatch for Grub" in (await mara.run("plan")).private
    assert "Plans given" not in (await theo.run("log")).private


async def test_of_several_attacks_the_gm_names_one_and_each_keeps_its_own_dice(start, rig, gm, mara, theo):
    await start(field=None)
    await theo.run("plan", orders="Grub: shoot Vex")
    rig(Hit=(5, 3), Wound=(1, 2))
    await mara.run("shoot", target="Brick")
    assert "attacks by Vex and Grub" in (await gm.run("gm correct", range=30)).private
    assert "Hit **3** (4+: BS 3, kept)" in (await gm.run("gm correct", range=20, attacker="Grub")).public
    seen = await gm.run("gm correct", range=30, attacker="Vex")
    assert "Brick is out of range" in seen.public
    assert "Hit **3** (4+: BS 3, kept)" in seen.public


async def test_an_attack_by_autopilot_is_corrected(start, rig, gm, mara):
    await start(field=None)
    rig(Hit=3, Wound=1)
    await mara.run("battle autopilot", fighters="Vex")
    assert "Vex misses" in (await gm.run("gm correct", range=20)).public


async def test_a_pass_is_no_attack_to_correct(duel, gm, mara):
    await mara.run("battle pass")
    assert "was not an attack" in (await gm.run("gm correct", range=20)).private
