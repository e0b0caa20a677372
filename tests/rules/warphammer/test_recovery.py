import pytest

from rules.warphammer import recovery
from tests.rules.warphammer.cast import person
from tests.support.games import fresh, load


@pytest.mark.parametrize(
    ("ability", "faces", "trouble"),
    [
        ("WAR", (), "dead"),
        ("DARK", (), "paralysed"),
        ("GRIM", (3,), "a mindless spawn"),
        ("GRIM", (4,), "lost to a demon"),
    ],
)
def test_the_three_ways_to_reach_zero(game, ability, faces, trouble):
    victim = person(game)
    load(game, *faces)
    recovery.drain(game, victim, ability, 12)
    assert fresh(game, victim).trouble == trouble


def test_only_a_long_rest_ends_paralysis(game):
    victim = person(game)
    recovery.drain(game, victim, "DARK", 10)
    recovery.rest(game, [fresh(game, victim)], long=False)
    assert fresh(game, victim).trouble == "paralysed"
    recovery.rest(game, [fresh(game, victim)], long=True)
    assert not fresh(game, victim).trouble
