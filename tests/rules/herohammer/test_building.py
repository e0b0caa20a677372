import pytest

from rules.herohammer import building
from rules.party import sheets
from tests.rules.herohammer.fights import make


@pytest.mark.parametrize(
    ("xp", "points", "complications"), [(15, 89, 25), (104, 169, 25), (110, 180, 50), (200, 255, 50)]
)
def test_a_replacement_loses_a_tenth_of_the_experience(game, xp, points, complications):
    old = sheets.change(game, make(game, "Old", player=1), xp=xp, dtl=365)
    heir = building.create(game, "Heir", 1, {}, replaces=old)
    assert (heir.points, heir.complications_due, heir.dtl) == (points, complications, 183)
