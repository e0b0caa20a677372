from dataclasses import replace

import pytest

from rules.underhive.battle.placement import deployment
from rules.underhive.battle.rounds import aftermath
from rules.underhive.battle.scenarios import SCENARIOS
from rules.underhive.battle.setup import starting
from rules.underhive.battle.setup.staging import Setup
from rules.underhive.battle.state import events
from rules.underhive.battle.state.records import Battle, Body, Combatant, Objective, Stake
from rules.underhive.battle.turn.fighter_actions import Flee, Wait
from rules.underhive.records import Territory
from tests.rules.underhive.battle.actors import OUT, happened
from tests.rules.underhive.battle.maps import (
    arena,
    battle_of,
    do,
    loaded,
    next_round,
    put,
)
from tests.rules.underhive.battle.scenarios.staged import begin, beside, credits
from tests.rules.underhive.builders import battle, combatant, face_off, fighter, foe, gang, now, rolling, told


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
    assert [each.how for each in told(game, events.ObjectiveHandled)] == ["takes", "takes", "drops"]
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


@pytest.mark.parametrize(
    ("facts", "won", "lost", "lands", "taken"),
    [
        ({"turn": 1}, 3, 1, 2, True),
        ({"turn": 1}, 5, 2, 2, False),
        ({"turn": 1}, 6, 2, 2, True),
        ({"turn": 1}, 3, 0, 1, False),
        ({"turn": None}, 3, 0, 2, False),
        ({"turn": 1, "stake": Stake()}, 3, 0, 2, False),
    ],
)
def test_land_is_taken_in_a_campaign_for_three_out_to_each_of_her_own_but_never_the_last(
    game, facts, won, lost, lands, taken
):
    winner, loser = gang(game).id, gang(game, "Sump Dogs").id
    for kind in ("slag", "vents")[:lands]:
        game.put(Territory(game.new_id(), loser, kind))
    out = [Combatant(0, 0, side, OUT) for side in [loser] * won + [winner] * lost]
    with rolling(game, *[2] * taken):
        SCENARIOS["gang_fight"].reward(game, Battle(0, "Brawl", (winner, loser), winner=winner, **facts), out)
    assert [each.kind for each in game.under(Territory, winner)] == ["vents"] * taken
    assert happened(game) == [events.Rewarded(winner, "gang_fight", 0, "vents")] * taken


def test_scavengers_is_a_draw_if_the_hauls_are_level_and_then_nobody_gathers_the_rest(game, vex, grub):
    loot = Objective("loot", None, vex.id), Objective("loot", None, grub.id), Objective("loot")
    fight = battle(game, vex, grub, scenario="scavengers", objectives=loot, round=8)
    next_round(game, Loot=(2, 3), Survived=(1, 1))
    assert (now(game, fight).winner, credits(game, vex), credits(game, grub)) == (None, 10, 15)


def test_scavengers_ends_as_soon_as_all_the_loot_is_off_the_field(game, vex, grub):
    fight = face_off(game, vex, grub, scenario="scavengers", objectives=(Objective("loot", None, vex.id),))
    do(game, Flee(vex.id), 1)
    assert (now(game, fight).winner, now(game, fight).round) == (vex.gang, 1)


@pytest.mark.parametrize(
    ("scenario", "prize"), [("ambush", 35), ("shoot_out", 35), ("bridge_ambush", 70), ("raid", 70)]
)
def test_only_a_winner_takes_the_prize(game, vex, grub, scenario, prize):
    fight = battle(game, vex, grub, scenario=scenario)
    with rolling(game, 3, 4):
        for winner in (None, grub.gang):
            SCENARIOS[scenario].reward(game, replace(fight, winner=winner), [])
    assert (happened(game), credits(game, grub)) == ([events.Rewarded(grub.gang, scenario, prize)], prize)


@pytest.mark.parametrize(
    ("scenario", "hidden"), [("ambush", False), ("shoot_out", False), ("hit_and_run", True)]
)
def test_nobody_infiltrates_an_ambush_or_a_shoot_out(game, vex, scenario, hidden):
    begin(game, [vex, scout := foe(game, skills=["infiltration"])], scenario, "")
    assert combatant(game, scout).hidden == hidden


def test_those_who_stay_behind_from_a_shoot_out_are_rolled_for(game):
    vex, nix, mara, kit = (fighter(game, name) for name in ("Vex", "Nix", "Mara", "Kit"))
    with loaded(game, How_many=1, Stays_behind=(4, 1)):
        assert SCENARIOS["shoot_out"].cast(game, [vex, nix, mara, kit]) == [nix, mara]
