"""Each impossible state that a simulation looks for is found."""

import pytest

from rules.dice import RandomDice
from rules.underhive.battle.field.squares import parse
from rules.underhive.battle.rounds import aftermath
from rules.underhive.battle.simulation import legality
from rules.underhive.battle.state.actors import everyone
from rules.underhive.battle.state.records import Watch
from tests.rules.underhive.battle.actors import DOWN, OUT, engage, marked, on_map
from tests.rules.underhive.battle.maps import battle_of, loaded
from tests.rules.underhive.builders import change, fighter, foe


@pytest.fixture
def pair(game):
    return on_map(game, {fighter(game): "A1", foe(game): "B2"}, {"F5": "#", "G5": "~"})


def faults(game):
    return list(legality.faults(game, battle_of(game)))


def test_a_combat_a_watcher_and_a_swimmer_are_no_fault(game, pair):
    engage(*pair)
    *_, onlooker, lookout = everyone(game, battle_of(game).id)
    onlooker.change(watch=Watch("north"), hidden=True)
    lookout.change(at=parse("G5"), swum=0.0)
    assert faults(game) == []


@pytest.mark.parametrize(
    ("facts", "fault"),
    [
        ({"acted": 1}, "the battle waits for someone who can't act"),
        ({"body": OUT}, "the battle waits for someone who can't act"),
        ({"at": parse("B2")}, "two fighters share a square"),
        ({"body": marked("stupid", "stupid")}, "Vex has a foe or a condition twice"),
        ({"body": DOWN, "watch": Watch("north")}, "Vex keeps watch while Down"),
        ({"at": None}, "Vex is off the map"),
        ({"at": parse("F5")}, "Vex is standing in wall"),
        ({"at": parse("G5")}, "Vex is standing in liquid"),
        ({"swum": 0.0}, "Vex is swimming in ground"),
    ],
)
def test_a_fighter_in_an_impossible_state_is_a_fault(game, pair, facts, fault):
    pair[0].change(**facts)
    assert faults(game) == [fault]


@pytest.mark.parametrize(
    ("facts", "fault"),
    [
        ({"foes": ()}, "Vex fights someone who doesn't fight her"),
        ({"body": OUT}, "Vex fights someone who doesn't fight her"),
        ({"hidden": True}, "Grub hides or keeps watch in a combat"),
        ({"watch": Watch("north")}, "Grub hides or keeps watch in a combat"),
        ({"at": parse("A3")}, "Vex fights someone who is out of reach"),
    ],
)
def test_an_impossible_combat_is_a_fault(game, pair, facts, fault):
    engage(*pair)
    pair[1].change(**facts)
    assert faults(game)[0] == fault


def test_a_die_that_no_event_has_taken_is_a_fault(game, pair):
    game.hidden_dice = RandomDice(1)
    game.hidden_dice.die("Stray")
    assert faults(game) == ["a die belongs to no event"]


def test_nobody_is_left_in_a_battle_that_is_over(game, pair):
    vex = pair[0].fighter
    with loaded(game, 1):
        aftermath.finish(game, battle_of(game), None)
    assert faults(game) == []
    change(game, vex, battle=battle_of(game).id)
    assert faults(game) == ["someone is still in a battle that is over"]
