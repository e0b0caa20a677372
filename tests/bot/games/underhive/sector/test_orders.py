from tests.bot.games.underhive.sector.table import advance, attachment, choices


async def test_a_gang_of_twelve_is_ordered_in_five_interactions(sector, stage, mara):
    for number in range(10):
        await mara.run("gang hire", rank="Ganger", name=f"Rose {number}")
    before = len(stage.steps)
    await mara.press("Orders")
    await mara.press("Suggest orders")
    await mara.pick("Choose who", "Rose 1", "Rose 2", "Rose 3")
    panel = await mara.pick("Ride the Maglev", "Maglev to F2")
    assert "Roses: done" in (await mara.press("Done", on=panel)).public
    assert len(stage.steps) - before == 5
    assert all(name in panel.private for name in ("Vex", "Nix", *(f"Rose {number}" for number in range(10))))
    assert "**Maglev to F2** Rose 1, Rose 2, Rose 3" in panel.private


async def test_only_legal_destinations_are_offered_and_an_illegal_one_is_explained(sector, stage, mara):
    await mara.run("orders")
    panel = await mara.pick("Choose who", "Vex")
    assert "Scout D4" in choices(panel, "Scout or claim")
    assert "Assault B8" in choices(panel, "Assault")
    assert "Assault F6" not in choices(panel, "Assault")
    offered = [
        each.split()[0] for each in await mara.suggestions("orders", "hex", task="move", fighters="Vex")
    ]
    assert len(offered) == 18
    assert "E5" not in offered
    assert "Vex can't reach O11" in (await mara.run("orders", task="move", fighters="Vex", hex="O11")).private
    assert "off the map" in (await mara.run("orders", task="move", hex="Z40")).private
    assert "needs a hex" in (await mara.run("orders", task="scout")).private
    assert "add task: assault" in (await mara.run("orders", hex="B7")).private


async def test_a_long_list_of_places_is_paged(sector, gm, theo):
    await gm.run("sector line", name="Loop", stops="F6 Q1 Q13 A13")
    await theo.run("orders")
    first = choices(await theo.pick("Choose who", "Grub"), "Ride the Maglev")
    second = choices(await theo.pick("Ride the Maglev", "More places"), "Ride the Maglev")
    assert set(first) & set(second) == {"More places…"}
    assert second[0] in (await theo.pick("Ride the Maglev", second[0])).private


async def test_a_gang_that_is_away_is_spared_the_d12(sector, gm, mara):
    assert "until the end of turn 1" in (await mara.run("away", turns=1)).private
    moved = await advance(gm)
    assert "__Roses__, on standing orders\n**Work territory** Vex, Nix" in moved
    assert "**Roses** gave no word" not in moved


async def test_going_back_from_a_party_changes_nothing_and_drops_its_picture(sector, mara):
    await mara.run("orders")
    assert attachment(await mara.pick("Choose who", "Vex"))
    back = await mara.press("Back")
    assert "No orders yet" in back.private
    assert not any(message.attachments for message in back.messages)


async def test_the_gm_reads_every_gangs_orders_and_notes_in_one_tap(sector, gm, mara, theo):
    await mara.run("orders", fighters="Vex", hex="E4", note="We bribe the guard")
    seen = await gm.press("Orders")
    assert "__Roses__\n**Scout E4** Vex\n> We bribe the guard\n__Dogs__\nNo orders yet." in seen.private
    assert not seen.public
    assert "Roses, turn 1" in (await gm.pick("Open a gang", "Roses")).private
    assert "bribe" not in (await theo.run("orders")).text


async def test_a_player_with_two_gangs_is_asked_which(sector, gm, mara, theo):
    await theo.run("gang handover", player=mara)
    await advance(gm, 3)
    assert (await mara.press("Report")).options("Open a gang") == ["Roses", "Dogs"]
    assert "### Dogs, turn 1" in (await mara.pick("Open a gang", "Dogs")).private


async def test_the_boss_does_not_overwrite_a_partners_orders_by_accident(sector, stage, mara):
    lee = stage.seat("Lee")
    await mara.run("gang invite", player=lee)
    await lee.press("Join")
    await mara.run("gang handover", player=lee, fighter="Nix")
    assert "Done" not in (await lee.run("orders", hex="E4")).labels
    await mara.run("orders")
    assert "**Scout E4** Nix\n**Work territory** Vex" in (await mara.press("Suggest orders")).private
    assert "**Stay** Nix" in (await mara.run("orders", task="stay", fighters="Nix")).private


async def test_sending_the_gang_to_work_fills_its_territories_and_keeps_its_claims(sector, gm, mara):
    for number in range(7):
        await mara.run("gang hire", rank="Ganger", name=f"R{number}")
    await gm.run("sector move", who="Vex", hex="D4")
    seen = await mara.run("orders", task="work")
    assert "**Work territory** Nix, R0, R1, R2, R3, R4\n-#" in seen.private


async def test_last_orders_can_be_changed(sector, mara):
    await mara.run("orders", task="work", done=True)
    assert "**Stay** Vex, Nix" in (await mara.run("orders", task="stay", done=True)).private


async def test_done_with_no_orders_is_pointed_out(sector, mara, theo):
    assert "will work its territory" in (await mara.press("Done")).private
    await theo.run("orders", task="work")
    assert "No fighter has an order" not in (await theo.press("Done")).private
