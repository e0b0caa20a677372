"""Making sense of a sheet from a roster, as docs/rosters.md has it."""

import pytest

from rules.underhive.effects import Stats
from rules.underhive.profiles import profile
from rules.underhive.rosters import fitting
from tests.rules.underhive.builders import fighter


@pytest.mark.parametrize(
    ("stats", "kit", "others", "role"),
    [
        ({"ws": 2, "bs": 2}, [], [], "juve"),
        ({"ws": 2, "bs": 2}, ["lasgun"], [], "ganger"),
        ({"ws": 3, "bs": 3}, ["heavy_stubber", "flak"], [], "heavy"),
        ({"ws": 4, "bs": 4, "leadership": 8}, [], [], "leader"),
        ({"ws": 4, "bs": 4, "leadership": 8}, [], ["leader"], "ganger"),
    ],
)
def test_the_class_is_the_nearest_that_can_use_her_weapons(game, stats, kit, others, role):
    assert (
        fitting.nearest_role(stats, kit, [fighter(game, role=each) for each in others], game.catalogue)
        == role
    )


@pytest.mark.parametrize(
    ("xp", "skills", "due", "ws", "advances", "rulings"),
    [
        (41, [], 0, 5, 2, {}),
        (41, [], 1, 5, 1, {"ws": 1}),
        (41, ["dodge"], 0, 5, 1, {"ws": 1}),
        (41, [], 0, 2, 0, {"ws": -1}),
        (200, [], 0, 7, 3, {"ws": 1}),
    ],
)
def test_characteristics_are_explained_by_advances_and_then_by_rulings(
    game, xp, skills, due, ws, advances, rulings
):
    made = fitting.fitted(fighter(game, xp=xp, skills=skills), {"ws": ws}, due, game.catalogue)
    assert (made.advances.count("ws"), made.rulings) == (advances, rulings)
    assert profile(made, game.catalogue).stats.ws == ws


def test_her_first_weapon_is_in_her_hand_and_she_keeps_her_knife(game):
    made = fitting.equipped(fighter(game), ["flak", "sword", "lasgun"], ["dodge"], game.catalogue)
    assert (made.kit, made.skills) == (("sword", "lasgun", "knife", "flak"), ("dodge",))


def test_characteristics_stay_between_nought_and_ten_but_for_movement():
    assert (Stats(*[99] * 9).capped(), Stats(*[-1] * 9).capped()) == ((20, *[10] * 8), (0,) * 9)
    assert Stats(move=-1, bs=3).floored(Stats(move=4, bs=3)) == (1, 0, 3, 0, 0, 0, 0, 0, 0)
