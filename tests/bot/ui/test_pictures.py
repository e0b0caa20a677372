import pytest

from bot.games.underhive.sector.maps.pen import Pen
from bot.ui.pictures import legible


@pytest.mark.parametrize("name", ["Séverine’s × Ōkami", "Железные розы", "Σίδερο – 2"])
def test_what_the_font_has_is_drawn_as_typed(name):
    assert legible(name) == name


@pytest.mark.parametrize("names", [("שרה", "דוד"), ("鉄", "薔"), ("🔥", "💀")])
def test_names_that_the_font_lacks_can_still_be_told_apart_on_a_map(names):
    pens = [Pen(200, 40) for _ in names]
    for pen, name in zip(pens, names, strict=True):
        pen.text((100, 20), name, 16, "white")
    assert pens[0].image.tobytes() != pens[1].image.tobytes()


async def test_a_fighter_named_in_another_script_has_a_tag_of_her_own(campaign, gm, mara, theo):
    for seat, name in ((mara, "דוד"), (theo, "Vex")):
        await seat.run("character create", **{"name": name, "class": "Ganger"})
    assert " Dv`" in (await gm.run("battle start", field="foundry")).public
