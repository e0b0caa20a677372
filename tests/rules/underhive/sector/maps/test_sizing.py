import pytest

from rules.underhive import starter
from rules.underhive.sector import hexes
from rules.underhive.sector.maps import layouts, map_edits, setup, sizing
from rules.underhive.sector.maps.layouts import Layout
from tests.rules.underhive.builders import change, gang, new_game, rolling
from tests.rules.underhive.sector.builders import at, npc, posted, thrown


def table(count):
    """A campaign with a provisional map, and this many gangs that have yet to be placed."""
    game = new_game()
    sizing.lay_provisional(game)
    for number in range(count):
        gang(game, f"Gang {number}")
    return game


@pytest.fixture
def made(monkeypatch):
    """The number of gangs and the seed of each sector that is asked for. The generator has its own tests."""
    calls = []
    monkeypatch.setattr(layouts, "generate", lambda *given: calls.append(given) or Layout(1, 1, {}, {}, ()))
    return calls


@pytest.mark.parametrize(
    ("count", "replaced"),
    [(1, False), (2, True), (5, True), (6, False), (10, False), (11, True), (24, True), (25, False)],
)
def test_a_provisional_map_is_replaced_unless_it_suits_the_gangs_or_none_would(made, count, replaced):
    game = table(count)
    with rolling(game, *[9999] * replaced):
        sizing.fit_to_gangs(game)
    assert (made, thrown(game, "Sector")) == ([(count, 9999)] * replaced, [(9999, "")] * replaced)
    assert len(posted(game, setup.MapLaid)) == 1


@pytest.mark.parametrize(
    "touch",
    [
        lambda game: change(game, hexes.sector_of(game), provisional=False),
        lambda game: change(game, hexes.sector_of(game), stage="choosing"),
        lambda game: npc(game, "A1"),
        lambda game: map_edits.set_river(game, at(game, "A1"), "sewage"),
        lambda game: map_edits.lay_line(game, "Spur", ["A1", "A2"]),
        lambda game: map_edits.keep_secret(game, "It is a farm."),
    ],
    ids=["chosen by the GM", "stations being chosen", "a gang on it", "a hex", "a line", "a secret"],
)
def test_a_map_that_anyone_has_touched_is_kept(made, touch):
    touch(game := table(2))
    sizing.fit_to_gangs(game)
    assert made == []


def test_the_quick_starts_map_is_fitted_too(made):
    starter.set_up_campaign(game := new_game())
    gang(game)
    gang(game, "Dogs")
    with rolling(game, 7):
        sizing.fit_to_gangs(game)
    assert made == [(2, 7)]
