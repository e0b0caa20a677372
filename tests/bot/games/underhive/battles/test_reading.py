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


async def test_a_challenge_highlights_fighting_though_silence_declines(gangs, mara):
    seen = await mara.run("battle start", fighters="Vex, Grub")
    styles = {it["label"]: it["style"] for it in seen.messages[0].components[0]["components"]}
    assert styles == {"Fight": Style.MAIN, "Decline": Style.PLAIN}
    assert ": Decline." in seen.public
