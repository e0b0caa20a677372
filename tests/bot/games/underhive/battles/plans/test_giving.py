"""Same again, several rounds, the panel's lists, the form and friendly fire, through Discord."""

from tests.bot.games.underhive.battles.scenes import FACING


async def test_same_again_plays_a_round_for_one_tap_each_and_counts_once(start, mara, theo):
    assert "Same again" not in (await start(FACING)).labels
    await theo.run("plan", orders="wait")
    call = await mara.run("plan", orders="wait")
    hers = await mara.press("Same again", on=call)
    assert ("with Grub" in hers.public, hers.private) == (True, "")
    assert "earlier turn" in (await mara.press("Same again", on=call)).private
    assert "**Round 3**" in (await theo.press("Same again")).public


async def test_a_plan_for_several_rounds_plays_on_and_stops_at_a_casualty(start, gm, mara, theo):
    await start(FACING)
    assert "wait, for 5 rounds" in (await theo.run("plan", orders="wait for five rounds")).private
    assert "**Round 3**" in (await mara.run("plan", orders="wait", rounds=2)).public
    await gm.run("gm edit", who="Nix", fact="Health", value="out")
    seen = await mara.run("battle pass")
    assert ("with Grub" in seen.public, "plan" in seen.text) == (True, False)
    assert "**The plan has stopped.** Nix is Out." in (await theo.press("Take turn")).private
    assert "**Grub** A14, **Brick** Z30: *no plan*" in (await theo.run("plan")).private


async def test_a_failed_plan_gives_each_reason_on_her_panel_and_to_no_rival(start, hire, gm, mara, theo):
    await start(FACING)
    await theo.run("plan", orders="Grub: charge Nix, else treat Brick")
    assert "plan" not in (await mara.run("battle pass")).text
    panel = (await theo.press("Take turn")).private
    assert "charge Nix: " in panel
    assert "can charge up to 8 m" in panel
    assert "treat Brick: " in panel
    await hire(gm, "Third Party")
    rivals = (await gm.press("Take turn")).private
    assert ("Grub's turn" in rivals, "plan" in rivals) == (True, False)


async def test_a_gang_is_planned_by_groups_and_stances_with_no_typing(start, theo):
    await start(FACING)
    panel = await theo.press("Plan")
    assert panel.options("Who") == ["Everyone", "Rifles and shotguns", "Big guns", "Grub", "Brick"]
    await theo.pick("Who", "Big guns")
    await theo.pick("Target", "Nix")
    await theo.pick("For 1 round", "3 rounds")
    seen = await theo.pick("Plan for Brick", "Hold the line")
    assert "shoot Nix, else shoot the best foe, else overwatch, else wait, for 3 rounds" in seen.private
    seen = await theo.pick("Plan for Grub", "Charge")
    assert ("**Grub** A14: charge the best foe" in seen.private, seen.public) == (True, "")


async def test_a_plan_that_shoots_a_friend_asks_first(start, mara, rig):
    await start(FACING | {"Nix": "A8"})
    asked = await mara.run("plan", orders="Vex: shoot Nix")
    assert ("Vex's plan would hit **Nix**." in asked.private, asked.public) == (True, "")
    assert "**Vex** A5, **Nix** A8: *no plan*" in (await mara.press("Cancel")).private
    assert "out of date" in (await mara.press("Do it", on=asked)).private
    await mara.run("plan", orders="Vex: shoot Nix")
    rig(Hit=1, Ammo=6)
    assert "Vex misses Nix" in (await mara.press("Do it")).public


async def test_the_form_clears_an_emptied_line_takes_ticks_and_keeps_a_slip(start, theo):
    async def form(**answers):
        await theo.run("plan")
        await theo.press("Write plans")
        return (await theo.fill(**answers)).private

    await start(FACING)
    await theo.run("plan", orders="wait")
    assert "**Brick** Z30: *no plan*" in await form(orders="Grub: wait\nBrick: ")
    ticked = await form(orders="", shared="shoot", ticked=["Brick"], foes=["Nix"])
    assert "**Grub** A14: *no plan*\n**Brick** Z30: shoot Nix, else shoot the best foe" in ticked
    assert "Brick's plan: " in await form(orders="Grub: hide\nBrick: dance")
    await theo.press("Back to the form")
    assert "Grub: hide\\nBrick: dance" in str(theo.result.modal)
