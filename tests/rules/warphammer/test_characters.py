import pytest

from rules import choices
from rules.warphammer import characters
from rules.warphammer.characters import Unit
from rules.warphammer.tables import tables
from tests.support.games import load, table

# For each highest score and band of HP: the God, the damage dice and the Armour.
PACKAGES = {
    10: [(None, [8], 0), (None, [10], 1), (None, [6], 2)],
    11: [("Tzeen", [8], 2), ("Slaan", [8, 6], 2), ("Nurg", [8, 8], 2)],
    12: [("Slaan", [8], 1), (None, [10, 8, 6], 0), ("Tzeen", [8], 0)],
    13: [("Slaan", [8, 8], 2), ("Khor", [10], 2), ("Nurg", [10, 8], 2)],
    14: [(None, [8, 6], 0), ("Khor", [10, 6], 0), (None, [6], 0)],
    15: [("Khor", [8], 2), ("Nurg", [10, 6], 2), ("Tzeen", [8], 2)],
    16: [(None, [6, 6], 0), (None, [8, 6], 0), (None, [6], 0)],
    17: [("Khor", [8, 6], 2), ("Slaan", [8, 6], 2), ("Khor", [8], 2)],
    18: [("Tzeen", [6], 0), (None, [6], 0), ("Nurg", [6], 0)],
}


@pytest.mark.parametrize("highest", [3, *PACKAGES])
def test_every_starter_package(highest):
    for hp in range(1, 7):
        game = table()
        load(game, 1, 1, 1, highest // 3, (highest + 1) // 3, (highest + 2) // 3, 1, 1, 1, hp)
        made = characters.roll_up(game, "Grix", 1)
        dice = [each.die for each in characters.weapons(game, made)[:-1]]
        armour = max(each.armour for each in made.gear)
        assert (made.god, dice, armour) == PACKAGES[max(10, highest)][(hp - 1) // 2]
        assert bool(choices.pending(game, made)) == (made.god is None)


def test_the_group_has_one_void_boat(game):
    for name in ("Grix", "Oona"):
        load(game, *[1] * 10)
        characters.roll_up(game, name, 1, "Khor")
    assert [(each.hp, each.scale) for each in game.all(Unit) if each.is_shared] == [(5, 1)]


def test_the_monsters_figures():
    found = [(each.scores, each.hp, each.god) for each in tables().stock[:4]]
    assert found == [
        ((19, 6, 16), 10, "Nurg"),
        ((10, 16, 12), 8, "Khor"),
        ((14, 10, 20), 4, "Slaan"),
        ((12, 7, 13), 13, "Tzeen"),
    ]
