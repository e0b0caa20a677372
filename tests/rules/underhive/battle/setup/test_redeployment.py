import pytest

from rules.errors import Refusal
from rules.underhive.battle.actors import Actor
from rules.underhive.battle.deeds import Wait
from rules.underhive.battle.field import squares
from rules.underhive.battle.setup import deployment
from tests.rules.underhive.battle.maps import (
    at,
    do,
)
from tests.rules.underhive.battle.scenarios.staged import begin
from tests.rules.underhive.builders import fighter, foe


@pytest.fixture
def vex(game):
    return fighter(game, kit=["lasgun"])


@pytest.fixture
def grub(game):
    return foe(game)


def test_a_player_can_change_where_she_starts_until_her_side_has_acted(game, vex, grub):
    begin(game, [vex, grub], "gang_fight")
    with pytest.raises(Refusal, match="within 4 m of the north edge"):
        deployment.redeploy(Actor(game, vex.id), squares.parse("A5"))
    deployment.redeploy(Actor(game, vex.id), squares.parse("A4"))
    do(game, Wait(vex.id))
    with pytest.raises(Refusal, match="too late"):
        deployment.redeploy(Actor(game, vex.id), squares.parse("A1"))
    assert at(game, vex) == "A4"
