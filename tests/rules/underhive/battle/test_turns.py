"""Starting a freeform battle, its order, and the steps of a turn."""

import pytest

from rules.errors import Refusal
from rules.underhive.battle import events
from rules.underhive.battle.deeds import Fight, Fire, Flee, Move, Wait
from rules.underhive.battle.records import Battle, Stance
from rules.underhive.battle.setup import starting
from rules.underhive.records import Body, Injury
from tests.rules.underhive.builders import (
    answer,
    asked,
    battle,
    body,
    fighter,
    foe,
    gang,
    lapse,
    new_game,
    now,
    play,
    rolling,
    told,
    up,
)

DOWN = Body("down", wounds_lost=1)


def start(game, fighters, *faces):
    with rolling(game, *faces):
        return now(game, starting.start(game, fighters))


def test_initiative_is_d6_plus_the_rating_highest_first(game):
    vex, grub, mara = fighter(game), foe(game, initiative=5), fighter(game, "Mara")
    assert start(game, [vex, grub, mara], 2, 1, 4).order == (mara.id, grub.id, vex.id)


def test_a_tie_goes_to_the_higher_initiative(game):
    vex, grub = fighter(game), foe(game, initiative=4)
    assert start(game, [vex, grub], 4, 3).order == (grub.id, vex.id)


def test_those_still_level_roll_off_until_they_are_not(game):
    vex, grub = fighter(game), foe(game)
    assert start(game, [vex, grub], 4, 4, *(2, 2), *(1, 5)).order == (grub.id, vex.id)


def test_initiative_is_rolled_once_a_battle(game):
    vex, grub = fighter(game), foe(game)
    fight = start(game, [vex, grub], 5, 2)
    play(game, Wait(vex.id))
    play(game, Wait(grub.id))
    assert (now(game, fight).round, up(game)) == (2, ["Vex"])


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


@pytest.mark.parametrize(("face", "mark"), [(3, "stupid"), (4, "frenzied")])
def test_a_head_wound_makes_her_stupid_or_frenzied_for_the_battle(game, face, mark):
    vex = fighter(game, injuries=(Injury("head_wound"),))
    start(game, [foe(game), vex], 6, 1, face)
    assert body(game, vex).marks == (mark,)


@pytest.mark.parametrize(("face", "after"), [(1, DOWN), (2, Body())])
def test_an_old_battle_wound_starts_her_down_at_zero_wounds_on_a_one(game, face, after):
    vex = fighter(game, injuries=(Injury("old_wound"),))
    start(game, [foe(game), vex], 6, 1, face)
    assert body(game, vex) == after


def test_a_classic_old_battle_wound_keeps_her_away_on_a_one(game):
    vex, mara, grub = fighter(game, injuries=(Injury("classic_old_wound"),)), fighter(game, "Mara"), foe(game)
    assert start(game, [vex, mara, grub], 1, 6, 2).order == (mara.id, grub.id)


def test_a_gang_brings_all_its_fit_fighters_unless_some_are_named(game):
    vex, mara, grub = fighter(game), fighter(game, "Mara"), foe(game)
    fighter(game, "Held", status="captive")
    gangs = [gang(game), gang(game, "Sump Dogs")]
    assert starting.line_up(game, gangs, []) == [vex, mara, grub]
    assert starting.line_up(game, gangs, [mara]) == [mara, grub]


def test_nobody_is_in_two_battles(game):
    vex = fighter(game)
    battle(game, vex, foe(game))
    with pytest.raises(Refusal, match="is in a battle"):
        starting.line_up(game, [], [now(game, vex), foe(game, "Skiv")])


def test_a_players_battle_starts_once_everyone_in_it_consents(game):
    vex, grub, skiv = fighter(game), foe(game), fighter(game, "Skiv", of=gang(game, "Spiders"))
    starting.propose(game, [vex, grub, skiv], "", vex.player)
    assert [each.owner for each in asked(game)] == [grub.player, skiv.player]
    answer(game, "yes")
    assert not game.all(Battle)
    answer(game, "yes", 6, 4, 2)
    assert up(game) == ["Vex"]


def test_silence_is_no_consent(game):
    vex = fighter(game)
    starting.propose(game, [vex, foe(game), fighter(game, "Skiv", of=gang(game, "Spiders"))], "", vex.player)
    lapse(game)
    assert (list(game.all(Battle)), asked(game)) == ([], [])


def mauled(game, turn):
    """One of the rival's four fighters is Down, and the rival is about to come up."""
    vex, rivals = fighter(game), [foe(game, "Boss", "leader"), foe(game, "Skiv"), foe(game, "Rat")]
    return vex, battle(game, vex, *rivals, foe(game, body=DOWN), turn=turn)


def test_a_story_battle_has_no_bottle_test(game):
    vex, _ = mauled(game, turn=None)
    play(game, Wait(vex.id), 3)
    assert not told(game, events.BottleTested)


def test_in_a_campaign_a_side_with_a_quarter_fallen_tests_its_leaders_nerve(game):
    vex, _ = mauled(game, turn=1)
    play(game, Wait(vex.id), *(4, 4), 3)
    assert up(game) == ["Boss", "Skiv", "Rat"]


def test_a_side_that_fails_its_bottle_test_loses(game):
    vex, fight = mauled(game, turn=1)
    play(game, Wait(vex.id), *(4, 5), 3, *[1] * 5)
    assert now(game, fight).winner == vex.gang
