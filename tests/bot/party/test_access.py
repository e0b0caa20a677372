from bot.party import access
from rules.arkbound import characters
from rules.party.sheets import Sheet
from tests.support.games import table


def test_a_target_that_is_picked_twice_counts_once():
    game = table()
    hale = characters.create(game, "Hale", None, {}, [])
    assert access.find_all(game, Sheet, "", (hale.id, hale.id)) == [hale]
