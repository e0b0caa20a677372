"""How a battle opens: who is in it, their order, and their old injuries."""

import pytest

from rules.errors import Refusal
from rules.underhive.battle.setup import challenges, starting
from rules.underhive.battle.state.records import Battle
from rules.underhive.battle.turn.fighter_actions import Wait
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
    now,
    play,
    rolling,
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
    challenges.propose(game, [vex, grub, skiv], "", vex.player)
    assert [each.owner for each in asked(game)] == [grub.player, skiv.player]
    answer(game, "yes")
    assert not game.all(Battle)
    answer(game, "yes", 6, 4, 2)
    assert up(game) == ["Vex"]


def test_silence_is_no_consent(game):
    vex = fighter(game)
    challenges.propose(
        game, [vex, foe(game), fighter(game, "Skiv", of=gang(game, "Spiders"))], "", vex.player
    )
    lapse(game)
    assert (list(game.all(Battle)), asked(game)) == ([], [])
