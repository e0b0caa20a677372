"""The order of a freeform battle, and the steps of a turn."""

import pytest

from rules.errors import Refusal
from rules.underhive.battle.state import events
from rules.underhive.battle.state.records import Stance
from rules.underhive.battle.turn.fighter_actions import Fight, Fire, Flee, Move, Wait
from rules.underhive.records import Body
from tests.rules.underhive.builders import (
    battle,
    body,
    fighter,
    foe,
    lapse,
    new_game,
    now,
    play,
    told,
    up,
)

DOWN = Body("down", wounds_lost=1)


def test_neighbours_on_one_side_act_in_any_order(game):
    vex, mara, grub, skiv = fighter(game), fighter(game, "Mara"), foe(game), fighter(game, "Skiv")
    battle(game, vex, mara, grub, skiv)
    assert up(game) == ["Vex", "Mara"]
    play(game, Wait(mara.id))
    assert up(game) == ["Vex"]
    play(game, Wait(vex.id))
    assert up(game) == ["Grub"]


def test_strict_initiative_keeps_exactly_the_order_rolled():
    game = new_game(initiative="strict")
    vex, mara = fighter(game), fighter(game, "Mara")
    battle(game, vex, mara, foe(game))
    with pytest.raises(Refusal, match="waiting for Vex"):
        play(game, Wait(mara.id))


def test_nobody_acts_twice_in_a_round(game):
    vex = fighter(game)
    battle(game, vex, fighter(game, "Mara"), foe(game))
    play(game, Wait(vex.id))
    with pytest.raises(Refusal, match="isn't Vex's turn"):
        play(game, Wait(vex.id))


def test_the_step_changes_only_when_the_turn_passes_to_others(game):
    vex, mara = fighter(game), fighter(game, "Mara")
    fight = battle(game, vex, mara, foe(game))
    play(game, Wait(vex.id))
    assert now(game, fight).step == fight.step
    play(game, Wait(mara.id))
    assert now(game, fight).step != fight.step


def test_in_a_story_the_clock_only_reminds(game):
    battle(game, fighter(game), foe(game))
    lapse(game)
    assert (up(game), told(game, events.TurnCame)[-1].reminder) == (["Vex"], True)


def test_she_may_walk_once_and_then_fire(game):
    vex, grub = fighter(game, kit=["lasgun"]), foe(game)
    battle(game, vex, grub)
    play(game, Move(vex.id, "walk", Stance()))
    with pytest.raises(Refusal, match="moved"):
        play(game, Move(vex.id, "walk", Stance()))
    play(game, Fire(vex.id, grub.id), 1)
    assert up(game) == ["Grub"]


def test_running_ends_her_turn(game):
    vex = fighter(game)
    battle(game, vex, foe(game))
    play(game, Move(vex.id, "run", Stance()))
    assert up(game) == ["Grub"]


def test_a_fighter_who_walked_cannot_charge(game):
    vex, grub = fighter(game), foe(game)
    battle(game, vex, grub)
    play(game, Move(vex.id, "walk", Stance()))
    with pytest.raises(Refusal, match="can't charge"):
        play(game, Fight(vex.id, grub.id))


def test_a_heavy_weapon_fires_after_bracing_but_not_after_moving(game):
    vex, grub = fighter(game, role="heavy", kit=["heavy_stubber"]), foe(game)
    battle(game, vex, grub)
    play(game, Move(vex.id, "walk", Stance()))
    with pytest.raises(Refusal, match="moved this turn"):
        play(game, Fire(vex.id, grub.id))
    play(game, Wait(vex.id))
    play(game, Wait(grub.id))
    play(game, Move(vex.id, "brace", Stance()))
    play(game, Fire(vex.id, grub.id, sustained=False), 1)
    assert up(game) == ["Grub"]


def test_a_pinned_fighter_loses_one_turn_and_gets_up_in_its_recovery(game):
    vex, grub = fighter(game, kit=["lasgun"]), foe(game)
    fight = battle(game, vex, grub)
    play(game, Fire(vex.id, grub.id), 4, 1)
    assert (now(game, fight).round, up(game), body(game, grub).marks) == (2, ["Vex"], ())
    play(game, Wait(vex.id))
    assert up(game) == ["Grub"]


def test_a_fighter_pinned_after_acting_loses_the_next_rounds_turn(game):
    vex, grub = fighter(game, kit=["lasgun"]), foe(game)
    fight = battle(game, grub, vex)
    play(game, Wait(grub.id))
    play(game, Fire(vex.id, grub.id), 4, 1)
    assert (now(game, fight).round, up(game)) == (2, ["Vex"])


@pytest.mark.parametrize(
    ("face", "after"),
    [(1, Body("up", 1, 1)), (2, DOWN), (3, DOWN), (4, DOWN), (5, DOWN), (6, Body("out", 1))],
)
def test_a_fighter_who_is_down_only_rolls_to_recover(game, face, after):
    vex, grub = fighter(game), foe(game, body=DOWN)
    battle(game, vex, grub, foe(game, "Skiv"))
    play(game, Wait(vex.id), face)
    assert (body(game, grub), up(game)) == (after, ["Skiv"])


@pytest.mark.parametrize("initiative", ["blocks", "strict"])
@pytest.mark.parametrize(("place", "following"), [(0, "Grub"), (1, "Mara"), (2, "Grub")])
def test_the_order_moves_on_when_the_fighter_whose_turn_it_is_goes_out(initiative, place, following):
    game = new_game(initiative=initiative)
    vex, grub = fighter(game), foe(game)
    order = [grub, fighter(game, "Mara")]
    order.insert(place, vex)
    battle(game, *order)
    for each in order[:place]:
        play(game, Wait(each.id))
    play(game, Fight(vex.id, grub.id), *(2, 4), 4, 6)
    assert (body(game, vex).health, up(game)) == ("out", [following])


def test_the_battle_ends_when_the_last_of_a_side_goes_out_on_her_own_turn(game):
    vex, grub = fighter(game), foe(game)
    fight = battle(game, vex, grub)
    play(game, Fight(vex.id, grub.id), *(2, 4), 4, 6, *(4, 6), 1, *(1, 1))
    assert (now(game, fight).over, now(game, fight).winner) == (True, grub.gang)


def test_a_side_that_flees_loses(game):
    vex, grub = fighter(game), foe(game)
    fight = battle(game, vex, grub)
    play(game, Flee(vex.id), 1, 1)
    assert now(game, fight).winner == grub.gang


def test_nobody_outside_the_battle_can_be_its_target(game):
    vex = fighter(game, kit=["lasgun"])
    battle(game, vex, foe(game))
    with pytest.raises(Refusal, match="Skiv isn't in this battle"):
        play(game, Fire(vex.id, foe(game, "Skiv").id))
