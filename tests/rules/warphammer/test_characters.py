import pytest

from rules import choices
from rules.party import sheets
from rules.warphammer import characters
from rules.warphammer.characters import Unit
from rules.warphammer.tables import tables
from tests.rules.warphammer.cast import person
from tests.support.games import fresh, load, table, told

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


def roll_up(game, highest, hp, name="Grix", player=1, god=None):
    load(game, highest // 3, (highest + 1) // 3, (highest + 2) // 3, *[1] * 6, hp)
    return characters.roll_up(game, name, player, god)


@pytest.mark.parametrize(
    ("highest", "asked", "served", "said"),
    [
        (10, "Khor", "Khor", []),
        (11, "Tzeen", "Tzeen", []),
        (11, None, "Tzeen", []),
        (11, "Khor", "Tzeen", ["serves Tzeen and not Khor, as the package decides"]),
    ],
)
def test_a_package_that_overrules_the_chosen_god_says_so(game, highest, asked, served, said):
    assert roll_up(game, highest, 1, god=asked).god == served
    assert [each.fact for each in told(game, sheets.SheetAmended)] == said


def test_she_serves_the_god_that_she_answers(game):
    grix = roll_up(game, 10, 1)
    choices.answer(game, *choices.pending(game, grix), "Nurg")
    assert fresh(game, grix).god == "Nurg"


def test_the_void_boat_is_open_to_all_and_comes_only_with_a_players_character(game):
    roll_up(game, 10, 1, "Cultist", player=None)
    assert len(game.all(Unit)) == 1
    roll_up(game, 10, 1)
    assert [each.audience for each in game.all(Unit) if each.is_shared] == [None]


@pytest.mark.parametrize(
    ("state", "guns"), [({}, ["Blasters"]), ({"fate": "wrecked"}, []), ({"retired": True}, [])]
)
def test_a_rider_fires_her_bikes_guns_while_it_runs(game, state, guns):
    grix = roll_up(game, 13, 1)
    bike = sheets.change(game, game.get(Unit, grix.rides), **state)
    assert [each.name for each in characters.weapons(game, grix)] == ["Saw", *guns, "Bare Hands"]
    assert (bike.name, bike.player, bike.score("WAR")) == ("Grix's Powerbike", 1, 0)
    assert [each.name for each in characters.weapons(game, bike)] == ["Blasters"]


def test_a_unit_is_of_ordinary_size_and_no_demon_unless_its_stock_says_so(game):
    grix = person(game)
    assert grix == Unit(grix.id, "Grix", None, (10, 10, 10), (10, 10, 10), 2, 2, ())
    assert (grix.scale, grix.demon, grix.flayed) == (0, False, False)
