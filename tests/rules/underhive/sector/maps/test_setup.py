import pytest

from rules.errors import Refusal
from rules.underhive import gangs, territory
from rules.underhive.records import Territory
from rules.underhive.sector import hexes
from rules.underhive.sector.land import gang_positions
from rules.underhive.sector.maps import layouts, setup
from tests.rules.underhive.builders import answer, asked, gang, lapse, member, new_game, rolling
from tests.rules.underhive.sector.builders import at, mapped, until

# The settlement's hex, then five times a territory and its hex.
ANY_START = (1, *(2, 1, 1) * 5)


@pytest.fixture
def game():
    game = new_game()
    setup.lay(game, layouts.dust_falls())
    return game


def test_the_example_of_placing_territories_clockwise(game):
    with rolling(game, 3, *(2, 1, 4), *(4, 1, 3), *(1, 2, 6), *(1, 2, 6), *(6, 2, 6)):
        setup.settle(game, gang(game), at(game, "C3"))
    lands = [at(game, spot).land for spot in ("C2", "D2", "D3", "C4", "B3", "B2")]
    assert lands == ["old_ruins", "workshop", "settlement", "slag", "tunnels", "old_ruins"]
    assert [each.spot for each in hexes.territories(game, gang(game).id) if each.home] == ["D3"]


def test_the_highest_d6_chooses_first_and_ties_roll_off(game):
    first, second, third = (gang(game, name) for name in "ABC")
    with rolling(game, 2, 5, 5, 1, 4):
        setup.start(game)
    assert hexes.sector_of(game).queue == (third.id, second.id, first.id)
    assert asked(game)[0].owner == third.boss
    answer(game, "F6", *ANY_START)
    assert at(game, "F6").owner == third.id
    assert "F6" not in [option.key for option in asked(game)[0].options]


def test_a_gang_that_does_not_choose_gets_the_station_farthest_from_the_others(game):
    first, second = gang(game, "A"), gang(game, "B")
    with rolling(game, 6, 1):
        setup.start(game)
    answer(game, "C3", *ANY_START)
    lapse(game, *ANY_START)
    assert (at(game, "C3").owner, at(game, "O11").owner) == (first.id, second.id)


def test_territory_from_before_the_map_is_placed_on_it():
    game = new_game(seed=4)
    hired = gangs.found(game, "Hired", "orlock", member(game), hired=True)
    had = [land.key for land in territory.lands_of(game, hired.id)]
    setup.lay(game, layouts.dust_falls())
    until(game, "assessment")
    assert sorted(each.land for each in hexes.territories(game, hired.id)) == sorted([*had, "settlement"])
    assert not game.all(Territory)


def test_a_late_arrival_gets_a_bare_station():
    game = mapped()
    until(game, "assessment")
    late = gangs.found(game, "Late", "ash_wastes", member(game), hired=True)
    setup.welcome(game)
    assert [each.ground for each in game.under(hexes.Hex, late.id)] == ["station"]
    assert territory.lands_of(game, late.id) == []


def test_a_late_arrival_with_no_station_left_is_an_outlaw():
    game = mapped()
    until(game, "assessment")
    for number in range(len(gang_positions.vacant_stations(game)) + 1):
        last = gang(game, f"Late {number}")
    setup.welcome(game)
    assert hexes.is_outlaw(game, last.id)


def test_a_map_in_use_cannot_be_replaced():
    with pytest.raises(Refusal, match="can't be replaced"):
        setup.lay(mapped(), layouts.generate(2, 1))
