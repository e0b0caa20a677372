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
