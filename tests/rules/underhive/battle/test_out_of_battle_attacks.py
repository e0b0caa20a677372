"""Attacks outside a battle."""

from dataclasses import replace

import pytest

from rules import choices
from rules.errors import Refusal
from rules.play import DAY
from rules.underhive.battle import out_of_battle_attacks
from rules.underhive.battle.state import events
from rules.underhive.battle.state.records import Battle, Combatant
from rules.underhive.battle.turn.fighter_actions import Fight, Fire, Invoke
from rules.underhive.records import Body, Fighter
from rules.underhive.wounds import Result
from tests.rules.underhive.builders import answer, asked, battle, fighter, foe, lapse, now, rolling, told


def rehearse(game, deed, *faces):
    with rolling(game, *faces):
        out_of_battle_attacks.roll_attack(game, deed)


@pytest.fixture
def shot(game):
    """Vex has put Grub Down."""
    vex, grub = fighter(game, kit=["lasgun"]), foe(game)
    rehearse(game, Fire(vex.id, grub.id), 4, 4, 3)
    return vex, grub


def test_a_shot_is_rolled_and_told_but_changes_no_sheet(game, shot):
    assert told(game, events.Struck)[0].result == Result.DOWN
    assert tuple(game.all(Fighter)) == shot
    assert not [*game.all(Battle), *game.all(Combatant)]


def test_the_gm_can_apply_it_with_the_same_dice(game, shot):
    vex, grub = shot
    assert asked(game)[0].owner is None
    answer(game, "apply")
    assert (now(game, grub).body, now(game, vex).xp) == (Body("down", 1), 31)
    assert (now(game, vex).battle, list(game.all(Battle))) == (None, [])


def test_if_the_gm_says_nothing_it_is_left(game, shot):
    lapse(game)
    assert tuple(game.all(Fighter)) == shot


def test_a_fighter_left_down_cannot_attack_until_he_rests(game, shot):
    vex, grub = shot
    answer(game, "apply")
    with pytest.raises(Refusal, match="no state to act"):
        rehearse(game, Fight(grub.id, vex.id))
    out_of_battle_attacks.rest(game, now(game, grub))
    assert now(game, grub) == grub


@pytest.mark.parametrize("faces", [[1], [4, 1]])
def test_a_miss_or_a_pin_leaves_nothing_to_apply(game, faces):
    rehearse(game, Fire(fighter(game, kit=["lasgun"]).id, foe(game).id), *faces)
    assert not asked(game)


def test_applying_an_out_rolls_a_serious_injury(game):
    vex, grub = fighter(game), foe(game)
    rehearse(game, Fight(vex.id, grub.id), *(4, 4), 4, 6)
    answer(game, "apply", *(2, 2), 1)
    lapse(game)
    assert [each.kind for each in now(game, grub).injuries] == ["chest_wound"]


def test_a_brawl_within_a_gang_earns_no_experience(game):
    vex, mara = fighter(game), fighter(game, "Mara")
    rehearse(game, Fight(vex.id, mara.id), *(4, 4), 4, 1)
    answer(game, "apply")
    assert (now(game, mara).body.flesh_wounds, now(game, vex).xp) == (1, 26)


def test_a_daemon_comes_through_only_if_the_gm_applies_it(game):
    vex, grub = fighter(game, role="psyker"), foe(game)
    rehearse(game, Invoke(vex.id, grub.id, power="firebolt"), *(6, 6), 5, 6)
    assert len(game.all(Fighter)) == 2
    answer(game, "apply")
    assert [each.role for each in game.all(Fighter)] == ["psyker", "ganger", "warp_beast"]


def test_a_leader_lends_her_leadership_outside_a_battle_too(game):
    vex, grub = fighter(game, role="psyker"), foe(game)
    fighter(game, "Mara", "leader")
    rehearse(game, Invoke(vex.id, grub.id, power="firebolt", leader_near=True), 4, 5)
    assert told(game, events.Cast)[0].leadership == 8


def test_a_fighter_in_a_battle_cannot_be_attacked_from_outside_it(game):
    grub = foe(game)
    battle(game, fighter(game, "Mara"), grub)
    with pytest.raises(Refusal, match="Grub is in a battle"):
        rehearse(game, Fight(fighter(game).id, grub.id))


def test_the_gm_has_seven_days_and_her_answer_is_told(game, shot):
    assert told(game, choices.Asked)[0].by == 7 * DAY
    answer(game, "leave")
    assert told(game, out_of_battle_attacks.Applied) == [out_of_battle_attacks.Applied(applied=False)]


def test_one_who_is_lost_in_the_warp_has_her_experience_kept_for_her(game):
    vex, grub = fighter(game, role="psyker", skills=["firebolt"], body=Body(flesh_wounds=1)), foe(game)
    rehearse(game, Invoke(vex.id, grub.id, power="firebolt"), *(1, 1), 3, 1, *(6, 4))
    answer(game, "apply")
    assert now(game, vex) == replace(vex, status="lost", xp_waiting=5, body=Body())


def test_being_lost_is_enough_to_ask_the_gm(game):
    vex = fighter(game, role="psyker", skills=["blur"])
    rehearse(game, Invoke(vex.id, vex.id, power="blur"), *(6, 6), *(6, 4))
    assert len(asked(game)) == 1


@pytest.mark.parametrize(
    ("character", "status", "heir"), [(False, "dead", "leader"), (True, "active", "ganger")]
)
def test_a_leader_killed_by_her_own_is_succeeded_at_once_unless_the_gm_must_confirm_it(
    game, character, status, heir
):
    vex, boss = fighter(game), fighter(game, "Boss", "leader", character=character)
    rehearse(game, Fight(vex.id, boss.id), *(5, 4), 4, 6)
    answer(game, "apply", 1, 1)
    assert (now(game, boss).status, now(game, boss).body, now(game, vex).role) == (status, Body(), heir)
