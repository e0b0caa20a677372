import pytest

from rules.underhive.sector.land import scouting
from tests.rules.underhive.builders import rolling, told
from tests.rules.underhive.sector.builders import at


def test_a_hex_is_scouted_once_by_each_gang(game, cats, dogs):
    with rolling(game, 2, 1):
        for each in (cats, dogs, cats):
            scouting.reveal(game, each.id, at(game, "A1"))
    assert told(game, scouting.Scouted) == [scouting.Scouted(each.id, "A1", "slag") for each in (cats, dogs)]
    assert at(game, "A1").scouted_by == (cats.id, dogs.id)


@pytest.mark.parametrize("spot", ["I7", "I2", "I4"], ids=["town", "station", "landmark"])
def test_what_everyone_knows_is_not_scouted(game, cats, spot):
    before = at(game, spot)
    assert (scouting.reveal(game, cats.id, before), told(game, scouting.Scouted)) == (before, [])
