"""Posts and panels that say who, what and why."""

from tests.bot.games.underhive.sector.table import advance


async def test_recruits_get_their_houses_names_and_their_player_can_rename_them(campaign, mara, theo):
    await mara.run("gang create", name="Forge Dogs", house="Goliath", hired=True)
    assert "**Krell** joins Forge Dogs as a Ganger" in (await mara.run("gang hire", rank="Ganger")).public
    assert "**Hask** joins" in (await mara.run("gang hire", rank="Juve")).public
    await mara.press("Rename")
    assert "The name Krell is taken" in (await mara.fill(name="krell")).private
    await mara.press("Back to the form")
    assert "Hask is now called **Tiny**." in (await mara.fill(name="Tiny")).public
    assert "Rename" in (await mara.run("character show", fighter="Tiny")).labels
    assert "Rename" not in (await theo.run("character show", fighter="Tiny")).labels


async def test_a_new_character_can_give_and_run_errands_at_once(campaign, gm, mara, theo):
    await mara.run("character create", name="Vex", **{"class": "Ganger"})
    assert "**Vex** is ready" in (await mara.run("gang give", credits=5, **{"from": "Vex"})).public
    await theo.run("character create", name="Grub", **{"class": "Ganger"})
    assert "Approve" in (await theo.run("downtime", errand="rarities")).labels


async def test_the_first_fight_blames_nobody_for_the_autopilot(ready, mara, rig):
    rig(Initiative=(1, 2, 1, 6))
    await mara.run("help")
    assert "turns autopilot" not in (await mara.press("First fight")).public


async def test_joining_a_battle_says_who_came(face_off, gm):
    joined = await gm.run("battle join", fighters="Korr, Ilka")
    assert "Korr and Ilka **join the battle** for Iron Roses." in joined.public


async def test_the_panel_says_why_a_gun_is_missing(ready, stage, gm, mara, rig):
    rig(Initiative=(6, 1))
    await gm.run("battle start", fighters="Korr, Nix", name="The sump")
    stage.here = stage.thread("The sump")
    await mara.press("Take turn")
    assert (
        "Korr moved this turn, so can't fire the heavy stubber" in (await mara.pick("Move", "Walk")).private
    )


async def test_the_panel_points_to_a_search_when_every_foe_is_hidden(face_off, mara, theo):
    await mara.press("Take turn")
    await mara.press("End turn")
    await theo.run("move", cover="heavy")
    await theo.run("battle pass")
    await mara.run("battle pass")
    await theo.run("battle hide")
    assert "/battle search" in (await mara.press("Take turn")).private


async def test_undoing_the_close_of_a_phase_calls_the_players_back(campaign, gm, mara):
    await mara.run("quickstart gang")
    await advance(gm, 2)
    await gm.run("gm undo")
    told = (await gm.press("Undo it")).public
    assert f"Assessment is open again.** Orders can be changed. {mara.mention}" in told


async def test_rulings_read_as_sentences(ready, gm):
    assert (
        "renames **Nix** to **Nyx**." in (await gm.run("gm edit", who="Nix", fact="name", value="Nyx")).public
    )
    assert "turn_days" not in (await gm.run("gm settings")).private


async def test_a_game_gets_the_right_article(gm):
    assert "An Arkbound campaign" in (await gm.run("campaign create", name="Ark", system="arkbound")).public


async def test_a_sheet_lists_what_holds_now(face_off, gm, mara):
    await gm.run("gm edit", who="Vesna", fact="Add condition", value="Frenzied")
    assert "Frenzied, in a battle" in (await mara.run("character show", fighter="Vesna")).private


async def test_a_gangs_count_of_territories_covers_its_list(ready, gm, mara):
    await gm.run("gm advance")
    await gm.run("gm edit", who="Iron Roses", fact="Add territory", value="Slag")
    assert "6 territories · 1 more off the map" in (await mara.run("gang show")).private


async def test_a_roster_line_reads_as_a_list(face_off, mara):
    assert "XP, in a battle" in (await mara.run("gang show")).private
