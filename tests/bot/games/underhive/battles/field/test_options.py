async def test_squares_are_suggested_by_how_they_start(start, gm):
    await start()
    assert await gm.suggestions("field build", "square", "c 3") == ["C3", "C30", "C31", "C32"]
    assert await gm.suggestions("field build", "to", "z3", square="A1") == ["Z3", "Z30", "Z31", "Z32"]
    assert await gm.suggestions("field build", "square", "AA") == []


async def test_a_suggestion_says_what_is_there(start, stage, gm):
    await start()
    found = await gm.actor.autocomplete(stage.here, "field build", "square", "C")
    assert [each["name"] for each in found[:2]] == ["C1 · ground, beside cover", "C2 · heavy cover"]


async def test_a_fighter_is_offered_only_footing_and_learns_nothing_of_hidden_foes(start, mara, theo):
    await start({"Vex": "C3"})
    await mara.run("battle hide")
    assert (await theo.suggestions("field place", "square", "C"))[:2] == ["C1", "C3"]


async def test_a_freeform_battle_has_no_squares_to_suggest(start, gm):
    await start(field=None)
    assert await gm.suggestions("field place", "square", "C") == []
