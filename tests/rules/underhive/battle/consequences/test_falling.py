import pytest

from rules.underhive.battle.turn.fighter_actions import Fight, Fire
from tests.rules.underhive.battle.maps import (
    arena,
    at,
    do,
    rolls,
)
from tests.rules.underhive.builders import combatant, fighter, foe


@pytest.fixture
def vex(game):
    return fighter(game, kit=["lasgun", "frag", "smoke", "choke"])


@pytest.fixture
def grub(game):
    return foe(game, kit=["autogun"])


@pytest.mark.parametrize(
    ("level", "face", "square", "wound"), [("1", 3, "A9", None), ("1", 4, "A8", "4+"), ("2", 4, "A8", "2+")]
)
def test_a_fighter_pinned_at_an_edge_tests_initiative_or_falls_at_the_strength_of_its_height(
    game, vex, grub, level, face, square, wound
):
    arena(game, {vex: "A1", grub: "A9"}, {"A9:C12": level})
    do(game, Fire(vex.id, grub.id), 1, Hit=5, Footing=face)
    assert at(game, grub) == square
    assert [it.why for it in rolls(game, "Wound")][1:] == [wound] * bool(wound)


def test_a_six_always_falls_hand_to_hand(game, vex):
    grub = foe(game, initiative=6)
    arena(game, {vex: "B10", grub: "B9"}, {"A9:C12": "1"})
    do(game, Fight(vex.id, grub.id), Attack=3, Defence=3, Wound=(1, 1), Footing=6)
    assert (at(game, grub), combatant(game, vex).foes) == ("B8", ())
