import pytest

from rules.errors import Refusal
from rules.herohammer import action_points, hero_actions, sessions
from rules.herohammer.hero_actions import LatestAction
from tests.rules.herohammer.fights import MISS, NATURAL_18, attack, fight, make, up
from tests.support.games import fresh, load, told


def dodge(game, moment_of, defender):
    [moment] = game.under(LatestAction, moment_of.id)
    opening = next(each for each in moment.openings if each.use == "dcv")
    hero_actions.spend(game, moment, opening, fresh(game, defender), opening.needed)


@pytest.mark.parametrize(("second", "in_time"), [(MISS, True), ((4, 4, 3, 2, 2), False)])
def test_a_hit_can_be_turned_after_others_have_acted_until_its_victim_changes(game, second, in_time):
    ulla, first, other = make(game, "Ulla", player=1), make(game, "A", "DEX 14"), make(game, "B", "DEX 12")
    load(game, 3, 3)
    sessions.open_session(game)
    fight(game, [ulla], [first, other])
    attack(game, first, ulla, 4, 4, 3, 5, 5)
    attack(game, other, ulla, *second)
    if in_time:
        dodge(game, first, ulla)
        assert (fresh(game, ulla).stun, action_points.points(game, ulla.id), up(game)) == (
            20,
            5,
            (12, "Ulla"),
        )
    else:
        with pytest.raises(Refusal, match="moved on"):
            dodge(game, first, ulla)


def test_no_points_are_offered_against_an_eighteen(game):
    ulla = make(game, "Ulla", "OCV 8", player=1)
    load(game, 6, 6)
    sessions.open_session(game)
    attack(game, ulla, make(game, "Foe"), *NATURAL_18)
    assert not told(game, hero_actions.PointsOffered)
