import pytest

from rules.underhive.records import Injury
from tests.rules.underhive.battle.scenarios.staged import begin
from tests.rules.underhive.builders import body, fighter, foe


@pytest.fixture
def vex(game):
    return fighter(game, kit=["lasgun"])


@pytest.fixture
def grub(game):
    return foe(game)


def test_old_injuries_are_rolled_as_a_mapped_battle_starts(game, grub):
    vex = fighter(game, injuries=(Injury("head_wound"), Injury("old_wound")))
    begin(game, [grub, vex], "gang_fight", Head_Wound=4, Old_Battle_Wound=1)
    assert (body(game, vex).marks, body(game, vex).health) == (("frenzied",), "down")
