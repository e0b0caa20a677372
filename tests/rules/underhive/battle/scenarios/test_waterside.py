import pytest

from rules.underhive.battle.state.actors import Actor, everyone
from rules.underhive.battle.state.records import Body
from rules.underhive.battle.turn.fighter_actions import Wait
from tests.rules.underhive.battle.maps import (
    battle_of,
    do,
    next_round,
    rolls,
)
from tests.rules.underhive.battle.scenarios.staged import begin, credits
from tests.rules.underhive.builders import combatant, fighter, foe


@pytest.fixture
def vex(game):
    return fighter(game, kit=["lasgun"])


@pytest.fixture
def grub(game):
    return foe(game)


@pytest.mark.parametrize("field", ["slag_market", ""])
def test_the_guilders_pay_the_plants_defenders_and_their_leader_gains_experience(game, vex, field):
    boss = foe(game, "Boss", "leader")
    begin(game, [vex, boss], "purification_plant", field)
    while not battle_of(game).over:
        next_round(game, 2)
    assert (battle_of(game).winner, credits(game, boss)) == (boss.gang, 3 * 2 * 10)
    assert "scenario +10, leader +10" in rolls(game, "Survived")[1].why


def test_the_larger_gang_is_ambushed_on_the_bridge(game, vex, grub):
    begin(game, [vex, skiv := fighter(game, "Skiv"), grub], "bridge_ambush")
    tiles = Actor(game, vex.id).terrain.tiles
    assert [tiles[combatant(game, each).at].kind for each in (vex, skiv)] == ["railings"] * 2
    assert combatant(game, grub).hidden


@pytest.mark.parametrize(
    ("river", "creature"), [("", "sewer_rat"), ("boiling", "scald_eel"), ("chemical", "sump_lurker")]
)
def test_a_purge_brings_the_liquids_own_creatures_and_pays_for_each(game, vex, river, creature):
    battle = begin(game, [vex], "purge", river=river, Initiative=(6, 1))
    [beast] = [each for each in everyone(game, battle.id) if each.state.wild]
    assert beast.fighter.role == creature
    beast.change(body=Body("out"), victor=vex.id)
    do(game, Wait(vex.id), 1)
    assert (battle_of(game).winner, credits(game, vex), beast.fighter.on_roster) == (vex.gang, 15, False)
