async def test_a_hired_gang_spends_its_thousand_credits(campaign, mara):
    await mara.run("gang create", name="Iron Roses", house="van saar", hired=True)
    await mara.run("gang hire", rank="Gang Leader", name="Vex")
    assert "855 credits" in (await mara.pick("Buy", "Lasgun")).private
    assert "can't have another" in (await mara.run("gang hire", rank="leader")).private
    sheet = (await mara.run("gang show")).private
    assert "Van Saar" in sheet
    assert "**Credits** 855" in sheet


async def test_a_dismissed_hireling_leaves_her_gun_in_the_stash(campaign, mara):
    await mara.run("gang create", name="Iron Roses", hired=True)
    await mara.run("gang hire", rank="Ganger", name="Skiv")
    await mara.pick("Buy", "Lasgun")
    await mara.run("gang dismiss", fighter="Skiv")
    await mara.press("Dismiss")
    assert "**Stash** Lasgun" in (await mara.run("gang show")).private
    await mara.run("gang hire", rank="Ganger", name="Nyx")
    await mara.run("gang give", to="Nyx", item="lasgun")
    assert "Lasgun" in (await mara.run("character show", fighter="Nyx")).private


async def test_an_invited_player_joins_but_only_the_boss_spends(rivals, stage, make, mara):
    ines = stage.seat("Ines")
    assert (
        "not in Iron Roses"
        in (await ines.run("character create", **{"name": "Nyx", "class": "Juve", "gang": "Iron"})).private
    )
    await mara.run("gang invite", player=ines)
    await ines.press("Join")
    await make(ines, "Nyx", "Heavy")
    await ines.run("gang give", credits=100, **{"from": "Nyx"})
    assert "**Credits** 100" in (await mara.run("gang show")).private
    assert "Only the boss" in (await ines.run("gang hire", rank="Juve")).private
    assert "not your fighter" in (await mara.run("gang give", credits=5, **{"from": "Nyx"})).private
    await mara.run("gang handover", player=ines)
    assert "joins Iron Roses" in (await ines.run("gang hire", rank="Juve")).public
    assert "leaves Iron Roses" in (await mara.run("gang remove", player=mara)).public


async def test_rivals_see_a_rating_but_no_credits(rivals, theo):
    sheet = (await theo.run("gang show", gang="Iron Roses")).private
    assert "**Rating** 101" in sheet
    assert "Credits" not in sheet


async def test_a_large_gang_is_paged_and_completes_to_the_best_25(campaign, gm):
    for _ in range(5):
        await gm.run("gm npc", count=40, **{"class": "Giant Rat"})
    assert "Page 1 of 20" in (await gm.run("gang show", gang="Strangers")).private
    assert "Giant Rat 11" in (await gm.press("More")).private
    assert len(await gm.suggestions("character show", "fighter", "rat")) == 25
    assert (await gm.suggestions("character show", "fighter", "rat 199"))[0] == "Giant Rat 199"


async def test_a_house_can_be_typed_as_the_tabletop_game_spells_it(campaign, mara):
    assert "of House Esher" in (await mara.run("gang create", name="Iron Roses", house="Escher")).public


async def test_stash_items_are_completed_for_the_gang_that_is_meant(rivals, gm, mara, theo):
    await mara.run("gang give", item="lasgun", **{"from": "Vex"})
    for seat, offered in ((mara, ["Lasgun"]), (gm, ["Lasgun"]), (theo, [])):
        assert await seat.suggestions("gang sell", "item", gang="Iron Roses") == offered
        assert await seat.suggestions("gang give", "item", to="Vex") == offered
        assert await seat.suggestions("gang give", "item", **{"from": "Iron Roses"}) == offered


async def test_whoever_is_lent_an_ally_cannot_spend_her_patrons_credits(campaign, make, mara, theo):
    await make(mara, "Vex", "Gang Leader")
    await mara.run("gang invite", player=theo)
    await theo.press("Join")
    *_, follower = await mara.suggestions("character show", "fighter")
    await mara.run("gang handover", player=theo, fighter=follower)
    assert "Vex is not your fighter" in (await theo.run("character buy", item="Sword")).private
    assert "**Credits** 80" in (await mara.run("character show")).private
