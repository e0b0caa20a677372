"""Posts that have to read well on a phone."""

from bot.ui.messages import Style


async def test_a_grenade_on_a_crowd_is_summed_up_and_its_dice_are_a_tap_away(start, mara, theo, rig):
    await start(field=None)
    await mara.run("battle pass")
    await theo.run("battle pass")
    rig(Hit=6, Wound=(6, 1, 1), Injury=6, Pinning=(6, 6, 6))
    seen = await mara.run("shoot", target="Grub", weapon="frag", range=4, area="Brick, Vex")
    assert "Nix hits 3 fighters with the frag grenades. **Out:** Grub." in seen.public
    assert "Hit **6**" in seen.public
    assert "Unhurt: Brick and Vex." in seen.public
    assert "**Pinned:** Brick and Vex." in seen.public
    assert "Wound **" not in seen.public
    assert (await mara.press("Dice")).private.count("Wound **") == 3


async def test_a_grenade_that_ends_a_battle_of_npcs_leaves_its_dice_a_tap_away(campaign, stage, gm, rig):
    for gang, names in (("Rats", "Rat"), ("Watch", "Guard")):
        await gm.run("gang create", name=gang, npc=True)
        await gm.run("gm npc", **{"class": "Ganger"}, name=names, gang=gang, count=3 if gang == "Rats" else 1)
    await gm.run("gm edit", who="Guard", fact="Add item", value="Frag")
    rig(Initiative=(1, 1, 1, 6))
    await gm.run("battle start", gangs="Rats, Watch", name="The drain")
    stage.here = stage.thread("The drain")
    rig(Hit=6, Wound=(6, 6, 6), Injury=(3, 3, 3), Recovery=(3, 3, 3))
    seen = await gm.run("shoot", target="Rat", weapon="frag", range=4, area="Rat 2, Rat 3")
    assert "Watch wins" in seen.public
    assert "Wound **" not in seen.public
    assert (await gm.press("Dice")).private.count("Wound **") == 3


async def test_a_grenade_outside_a_battle_leaves_its_dice_a_tap_away(gangs, mara, rig):
    rig(Hit=6, Wound=(1, 1, 1))
    await mara.run("shoot", fighter="Nix", target="Grub", weapon="frag", range=4, area="Brick, Vex")
    assert (await mara.press("Dice")).private.count("Wound **") == 3


async def test_a_challenge_highlights_fighting_though_silence_declines(gangs, mara):
    seen = await mara.run("battle start", fighters="Vex, Grub")
    styles = {it["label"]: it["style"] for it in seen.messages[0].components[0]["components"]}
    assert styles == {"Fight": Style.MAIN, "Decline": Style.PLAIN}
    assert ": Decline." in seen.public
