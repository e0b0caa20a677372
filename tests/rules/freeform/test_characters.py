import pytest

from rules.errors import Unchanged
from rules.freeform import characters, numbers
from rules.party import sheets, turns
from rules.play import DAY
from tests.support.games import fresh


def test_the_highest_initiative_goes_first_and_none_counts_as_nought(game):
    typed = {"Slow": "Init -1", "Plain": "HP 3", "Quick": "Initiative 1"}
    slow, plain, quick = (characters.create(game, name, 1, numbers.read(it)) for name, it in typed.items())
    fight = turns.start(game, [[slow, plain], [quick]], characters.ByInitiative(), DAY)
    assert [id for _, id in turns.order(game, fight)] == [quick.id, plain.id, slow.id]


def test_an_edit_says_what_changed(game):
    kira = characters.create(game, "Kira", 1, numbers.read("HP 3, STR 2, MP 1"))
    with pytest.raises(Unchanged):
        characters.edit(game, kira, kira.numbers, down=False)
    characters.edit(game, kira, numbers.read("HP 1, STR 2, XP 5"), down=True)
    assert [each.words for each in game.events[-2:]] == ["HP 1 (was 3), XP 5, no MP", ""]
    assert (game.events[-1].event.fact, fresh(game, kira).incapacity) == ("is down", "down")


def test_an_edit_of_the_numbers_alone_or_of_being_down_alone_says_only_that(game):
    kira = sheets.change(game, characters.create(game, "Kira", 1, numbers.read("HP 3, STR 2")), down=True)
    characters.edit(game, kira, kira.numbers, down=False)
    characters.edit(game, fresh(game, kira), kira.numbers[::-1], down=False)
    assert [(each.event.fact, each.words) for each in game.events[1:]] == [
        ("is up again", ""),
        ("now has", "the same numbers in a new order"),
    ]
