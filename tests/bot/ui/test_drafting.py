async def test_a_command_with_secret_options_is_never_shown_above_a_public_post(stage, gm, mara):
    await gm.run("quickstart campaign")
    await mara.run("quickstart gang")
    await gm.run("gm advance")
    stage.here = stage.thread("Turn 1")
    seen = await mara.run("ask", question="Who holds the bridge?")
    assert "question" in seen.public
    assert not [each for each in seen.messages if each.visible_to(None) and each.interaction_metadata]
