import pytest

from bot.ui.text import escape


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("שרה 2", "\u2067שרה 2\u2069"),
        ("مرحبا يا Vex، كيف حالك؟\nHello", "\u2067مرحبا يا Vex، كيف حالك؟\u2069\nHello"),
        ("שרה has nothing to fire.", "\u2066שרה has nothing to fire.\u2069"),
        ("Séverine 🔥 鉄", "Séverine 🔥 鉄"),
    ],
)
def test_right_to_left_text_is_fenced_in_and_nothing_else_is(typed, shown):
    assert escape(typed) == shown


async def test_a_right_to_left_name_keeps_its_place_and_can_be_copied_from_a_post(campaign, mara):
    await mara.run("gang create", name="ורדים")
    assert "**\u2067ורדים\u2069** 0" in (await mara.run("gang list")).private
    assert "**Rating** 0" in (await mara.run("gang show", gang="\u2067ורדים\u2069")).private


async def test_a_command_with_secret_options_is_never_shown_above_a_public_post(stage, gm, mara):
    await gm.run("quickstart campaign")
    await mara.run("quickstart gang")
    await gm.run("gm advance")
    stage.here = stage.thread("Turn 1")
    seen = await mara.run("ask", question="Who holds the bridge?")
    assert "question" in seen.public
    assert not [each for each in seen.messages if each.visible_to(None) and each.interaction_metadata]
