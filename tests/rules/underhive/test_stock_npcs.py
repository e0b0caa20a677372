from rules.underhive import stock_npcs
from rules.underhive.records import Fighter, Gang


def test_a_houses_name_alone_is_its_gangers_who_take_their_arms_in_turn(game):
    for number in (0, 1, 4):
        stock_npcs.stock(game)["Goliath"]("Thug", number)
    assert [(each.name, each.role, each.kit[1]) for each in game.all(Fighter)] == [
        ("Thug", "ganger", "autogun"),
        ("Thug 2", "ganger", "shotgun"),
        ("Thug 3", "ganger", "autogun"),
    ]
    assert [(each.name, each.house, each.boss) for each in game.all(Gang)] == [
        ("House Goliath", "goliath", None)
    ]
