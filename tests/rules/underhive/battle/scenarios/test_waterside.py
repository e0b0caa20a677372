from dataclasses import replace

import pytest

from rules.underhive.battle.field.liquids import River
from rules.underhive.battle.scenarios import SCENARIOS
from rules.underhive.battle.scenarios.scenario import Verdict
from rules.underhive.battle.state import events
from rules.underhive.battle.state.actors import Actor, everyone
from rules.underhive.battle.state.records import Battle, Body, Combatant, Objective, Stance
from rules.underhive.battle.turn.fighter_actions import Wait
from tests.rules.underhive.battle.actors import DOWN, OUT
from tests.rules.underhive.battle.maps import (
    battle_of,
    do,
    next_round,
    rolls,
)
from tests.rules.underhive.battle.scenarios.staged import begin, credits
from tests.rules.underhive.builders import battle, change, combatant, fighter, foe, rolling, told, up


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


def test_a_plant_has_three_wounds_and_eight_rounds(game, vex, grub):
    fight = begin(game, [vex, grub], "purification_plant", "")
    assert (fight.objectives, SCENARIOS[fight.scenario].rounds) == ((Objective("plant", wounds=3),), 8)


@pytest.mark.parametrize(
    ("winner", "faces", "paid", "glory"),
    [(0, (4,), [40], [0, 0, 0]), (1, (1, 2, 4), [70], [0, 10, 0]), (None, (), [], [0, 0, 0])],
)
def test_attackers_take_salvage_and_only_the_defending_leader_earns_more(
    game, grub, winner, faces, paid, glory
):
    leaders = fighter(game, role="leader"), foe(game, "Boss", "leader")
    fight = battle(game, *leaders, grub, scenario="purification_plant")
    won = replace(fight, winner=None if winner is None else fight.sides[winner])
    with rolling(game, *faces):
        SCENARIOS[fight.scenario].reward(game, won, game.under(Combatant, fight.id))
    assert [each.credits for each in told(game, events.Rewarded)] == paid
    assert [combatant(game, each).glory for each in (*leaders, grub)] == glory


def test_in_freeform_the_victims_of_a_bridge_ambush_are_at_the_railings(game, vex, grub):
    begin(game, [vex, grub], "bridge_ambush", "")
    assert [combatant(game, each).stance for each in (vex, grub)] == [
        Stance("partial"),
        Stance("partial", brink="railings"),
    ]


@pytest.mark.parametrize(
    ("fighters", "creatures"), [(1, 1), (2, 2), (3, 2), (4, 3), (9, 6), (28, 19), (31, 20)]
)
def test_a_purge_has_two_creatures_for_every_three_fighters_up_to_twenty(fighters, creatures):
    fight = Battle(1, "Purge", (), order=tuple(range(fighters)), river=River("sewage"))
    brood = SCENARIOS["purge"]._brood(fight)
    assert len(brood) == creatures < 2 * brood.count("sewer_rat")


def test_the_creatures_of_a_purge_arrive_unposted_and_first_stir_in_round_two(game, vex):
    fight = begin(game, [vex], "purge", "", Initiative=(1, 6))
    rat = Actor(game, fight.order[0])
    assert (rat.state.wild, rat.in_her_turn, rat.state.began, up(game)) == (True, False, 1, ["Vex"])
    assert [each.aside for each in game.events if isinstance(each.event, events.Deployed)] == [False, True]


def test_a_purge_pays_each_gang_fifteen_a_creature_and_the_one_with_most_wins(game, vex, grub):
    fight = battle(game, vex, grub)
    for victor, state in ((vex, OUT), (grub, OUT), (grub, DOWN), (vex, Body())):
        last = game.put(Combatant(game.new_id(), fight.id, 0, state, victor=victor.id, wild=True))
    assert SCENARIOS["purge"].verdict(game, fight) is None
    change(game, last, gone="fled")
    assert SCENARIOS["purge"].verdict(game, fight) == Verdict(grub.gang)
    SCENARIOS["purge"].reward(game, fight, game.under(Combatant, fight.id))
    assert (credits(game, vex), credits(game, grub)) == (15, 30)
