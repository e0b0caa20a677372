"""Those who start hidden and well forward."""

import pytest

from rules.underhive.battle.field import squares
from rules.underhive.battle.placement import infiltration
from rules.underhive.battle.state.actors import enemies, friends
from rules.underhive.battle.state.records import Stance
from rules.underhive.records import Territory
from tests.rules.underhive.battle.actors import DOWN, OUT, in_freeform, on_map
from tests.rules.underhive.battle.maps import at, battle_of, loaded
from tests.rules.underhive.builders import fighter, foe, gang


def infiltrate(game):
    with loaded(game, 1):
        infiltration.infiltrate(game, battle_of(game))


def owns(game, *lands):
    for kind in lands:
        game.put(Territory(game.new_id(), gang(game).id, kind))


def test_the_three_best_hand_to_hand_take_the_tunnels_but_never_the_leader_or_the_fallen(game):
    owns(game, "tunnels")
    brawlers = [fighter(game, f"WS {ws}", ws=ws, bs=bs) for ws, bs in ((4, 1), (5, 6), (5, 3), (4, 3))]
    others = fighter(game, "Boss", "leader", ws=9), fighter(game, "Fallen", ws=9, body=DOWN)
    actors = in_freeform(game, *brawlers, foe(game), *others)
    infiltrate(game)
    assert [each.state.hidden for each in actors] == [True, False, True, True, False, False, False]


@pytest.mark.parametrize(
    ("lands", "facts", "stance"),
    [
        (["tunnels"], {}, Stance("partial")),
        (["tunnels", "vents"], {}, Stance("partial", high=True)),
        (["slag"], {"kit": ["ratskin_map"]}, Stance("partial")),
        (["slag"], {}, Stance()),
        (["vents"], {"skills": ["infiltration"]}, Stance("partial")),
        ([], {"skills": ["infiltration"], "cover": "ganger"}, Stance()),
    ],
)
def test_in_freeform_they_start_in_partial_cover_and_from_vents_high_up(game, lands, facts, stance):
    owns(game, *lands)
    vex, _ = in_freeform(game, fighter(game, **facts), foe(game))
    infiltrate(game)
    assert (vex.state.stance, vex.state.hidden) == (stance, stance != Stance())


def start_of(game, signs, **facts):
    """Grub is on A1, and Vex is the only one of her side who is left to infiltrate."""
    vex, _ = on_map(game, {fighter(game, **facts): "D1", foe(game): "A1"}, signs)
    for each in friends(vex):
        each.change(body=OUT)
    infiltrate(game)
    return vex


@pytest.mark.parametrize(
    ("signs", "square"),
    [({"B1:B20": "o"}, "A13"), ({"A9": "o", "A22": "o"}, "B10"), ({"A7": "o", "A22": "o"}, "A21")],
)
def test_they_hide_over_eight_metres_from_the_foe_and_as_near_twelve_as_can_be(game, signs, square):
    owns(game, "tunnels")
    assert at(game, start_of(game, signs)) == square


@pytest.mark.parametrize(("land", "level"), [("tunnels", 0), ("vents", 1)])
def test_a_way_in_comes_out_at_its_own_height_however_far_off_that_is(game, land, level):
    owns(game, land)
    vex = start_of(game, {"A13": "o", "A25:C28": "1", "B27": "a", "A24": "H"})
    assert (vex.terrain.tiles[vex.at].level, vex.state.hidden) == (level, True)


def test_an_infiltrator_would_rather_be_far_off_than_in_sight(game):
    vex = start_of(game, {"A13": "o", "A25:F25": "#", "G22:G29": "#"}, skills=["infiltration"])
    assert (vex.terrain.sees((0, 0), vex.at), vex.state.hidden) == (False, True)


def test_an_infiltrator_too_hides_as_near_twelve_metres_as_can_be(game):
    assert at(game, start_of(game, {"A2:B2": "#", "B3:B20": "o"}, skills=["infiltration"])) == "A13"


def test_cover_exactly_eight_metres_from_the_foe_is_too_close(game):
    owns(game, "tunnels")
    assert (
        at(game, start_of(game, {"A8:B8": "o", "B9": "#", "A22": "o", "A10:C10": "~", "C7:C9": "~"})) == "A21"
    )


def test_with_no_cover_anywhere_she_starts_in_the_open_and_far_from_the_foe(game):
    vex = start_of(game, {}, skills=["infiltration"])
    assert (vex.state.hidden, min(squares.apart(vex.at, each.at) for each in enemies(vex)) > 25) == (
        False,
        True,
    )
