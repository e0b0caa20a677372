import pytest

from rules.errors import Refusal
from tests.rules.underhive.builders import change, fighter
from tests.rules.underhive.sector.builders import clashes, order, until, where


def test_others_may_go_along_with_a_scout(game, vex):
    kid = fighter(game, "Kid", "juve")
    order(game, [vex, kid], "scout", "D4")
    until(game, "movement")
    assert where(game, kid) == "D4"


def test_a_second_confrontation_is_refused_when_it_is_ordered(game, vex, grub):
    change(game, vex, at="E5")
    nix = fighter(game, "Nix", at="E5")
    order(game, vex, "assault", "E6")
    order(game, nix, "assault", "E6")
    with pytest.raises(Refusal, match="one confrontation a turn"):
        order(game, nix, "move", "F5")


def test_going_on_with_an_occupation_is_not_the_turns_action(game, vex, grub):
    change(game, vex, at="E6")
    order(game, vex, "assault", "E6")
    order(game, fighter(game, "Nix", at="E5"), "assault", "F5")
    until(game, "movement")
    assert [spot for spot, _, _ in clashes(game)] == ["E6", "F5"]
