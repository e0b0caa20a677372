import pytest

from rules.underhive.battle.placement import deployment
from rules.underhive.battle.rounds import aftermath
from rules.underhive.battle.setup import starting
from rules.underhive.battle.setup.staging import Setup
from rules.underhive.battle.state import events
from rules.underhive.battle.state.records import Body
from rules.underhive.battle.turn.fighter_actions import Wait
from rules.underhive.records import Territory
from tests.rules.underhive.battle.maps import (
    arena,
    battle_of,
    do,
    loaded,
    next_round,
    put,
)
from tests.rules.underhive.battle.scenarios.staged import begin, beside, credits
from tests.rules.underhive.builders import combatant, fighter, foe, now, told


@pytest.fixture
def vex(game):
    return fighter(game, kit=["lasgun"])


@pytest.fixture
def grub(game):
    return foe(game)


@pytest.mark.parametrize(("out", "lands"), [(2, 0), (3, 1)])
def test_a_gang_fight_won_by_three_to_one_takes_a_territory(game, vex, out, lands):
    losers = [foe(game, f"Grub {n}") for n in range(3)]
    for kind in ("slag", "vents"):
        game.put(Territory(game.new_id(), losers[0].gang, kind))
    arena(game, {vex: "A1"} | {each: f"A{n + 9}" for n, each in enumerate(losers)}, turn=1)
    for each in losers[:out]:
        put(game, each, body=Body("out"))
    with loaded(game, 4):
        aftermath.finish(game, battle_of(game), vex.gang)
    assert len(game.under(Territory, vex.gang)) == lands


def test_loot_is_picked_up_dropped_by_the_fallen_and_paid_for(game, vex, grub):
    begin(game, [vex, grub, foe(game, "Skiv")], "scavengers", Loot=2)
    beside(game, vex, "loot")
    do(game, Wait(vex.id))
    beside(game, grub, "loot")
    do(game, Wait(grub.id))
    put(game, grub, body=Body("out"))
    while not battle_of(game).over:
        next_round(game, 4)
    assert [each.how for each in told(game, events.Handled)] == ["takes", "takes", "drops"]
    assert (battle_of(game).round, battle_of(game).winner, credits(game, vex)) == (8, vex.gang, 2 * 4 * 5)
    assert now(game, vex).xp - vex.xp >= 4 + 1


@pytest.mark.parametrize("field", ["slag_market", ""])
def test_ambushers_start_hidden(game, vex, grub, field):
    begin(game, [vex, grub], "ambush", field)
    assert (combatant(game, vex).hidden, combatant(game, grub).hidden) == (True, False)


@pytest.mark.parametrize(("face", "each"), [(1, 2), (2, 2), (3, 3), (4, 3), (5, 4), (6, 4)])
def test_a_shoot_out_is_two_to_four_a_side_sixteen_metres_apart(game, face, each):
    fighters = [make(game, f"{make.__name__} {n}") for make in (fighter, foe) for n in range(5)]
    with loaded(
        game, 1, How_many=(face, face), Initiative=(1, 2, 3, 4, 5, 6, 6, 5), **{"Roll-off": (1, 2, 3, 4)}
    ):
        battle = starting.start(game, fighters, setup=Setup("shoot_out", "slag_market"))
    first, second = (deployment.side_of(game, battle, side) for side in battle.sides)
    assert (len(first), len(second), second[0].at[1] - first[0].at[1]) == (each, each, 16)
