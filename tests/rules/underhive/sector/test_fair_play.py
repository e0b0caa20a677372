"""Ways in which one gang might get round the rules, or be denied its say."""

import pytest

from rules.errors import Refusal
from rules.underhive import players
from rules.underhive.sector import hexes, turns
from rules.underhive.sector.action import confrontations, tabletop
from rules.underhive.sector.assessment import away
from rules.underhive.sector.land import control
from rules.underhive.sector.maps import map_edits
from rules.underhive.sector.records import Terms, current_turn, unsettled
from tests.rules.underhive.builders import asked, battle, change, fighter, foe, member, told, up
from tests.rules.underhive.sector.builders import at, clash, order, until


def finish(game, *done):
    for each in done:
        turns.say_done(game, each)
    return current_turn(game).phase


def test_an_owner_cannot_stop_an_annexation_by_inviting_the_invader(game, cats, dogs, vex, grub):
    change(game, vex, at="E6")
    until(game, "consolidation")
    with pytest.raises(Refusal, match="is occupying E6"):
        control.invite(game, dogs, cats, welcome=True)
    until(game, "assessment")
    until(game, "assessment")
    assert at(game, "E6").owner == cats.id


def test_walking_in_on_a_rivals_claim_is_the_gangs_one_confrontation(game, vex, grub):
    change(game, grub, at="D4")
    foe(game, "Skiv", at="C5")
    order(game, vex, "claim", "D4")
    with pytest.raises(Refusal, match="one confrontation a turn"):
        order(game, fighter(game, "Nix"), "scout", "C5")


def test_a_friend_in_a_free_hex_is_met_in_peace(game, cats, dogs, vex, grub):
    change(game, grub, at="D4")
    foe(game, "Skiv", at="C5")
    control.invite(game, dogs, cats, welcome=True)
    order(game, vex, "move", "D4")
    order(game, fighter(game, "Nix"), "move", "C5")
    until(game, "action")
    assert unsettled(game) == []


def test_action_does_not_close_early_on_an_absent_defender(game, cats, dogs, vex, grub):
    change(game, vex, at="E6")
    until(game, "action", absent=[dogs])
    assert finish(game, cats) == "action"
    assert told(game, turns.HeldOpen) == [turns.HeldOpen(current_turn(game).id, ("E6",))]


def test_action_closes_early_if_the_defender_has_left_it_to_the_autopilot(game, cats, dogs, vex, grub):
    change(game, vex, at="E6")
    away.leave(game, dogs, "hold", autopilot=True, turns=None)
    until(game, "action", absent=[dogs])
    assert finish(game, cats) == "consolidation"


def test_action_can_be_closed_once_the_last_report_is_settled(game, cats, dogs, vex, grub):
    change(game, vex, at="E6")
    until(game, "action")
    result = tabletop.Result(cats.id, (vex.id, grub.id))
    tabletop.report(game, clash(game), cats.id, result)
    assert finish(game, cats, dogs) == "action"
    with pytest.raises(Refusal, match="said already"):
        finish(game, cats)
    tabletop.report(game, clash(game), None, result)
    assert finish(game, cats) == "consolidation"


def test_a_new_boss_inherits_the_report_that_is_waiting(game, cats, dogs, vex, grub):
    change(game, vex, at="E6")
    until(game, "action")
    tabletop.report(game, clash(game), cats.id, tabletop.Result(cats.id, (vex.id, grub.id)))
    players.hand_over_gang(game, dogs, heir := member(game))
    assert [each.owner for each in asked(game)] == [heir.id]


def test_an_invader_who_accepts_has_played_even_if_the_defenders_are_busy(game, cats, dogs, vex, grub):
    change(game, vex, at="E6")
    until(game, "action")
    confrontations.offer(game, clash(game), dogs.id, Terms())
    battle(game, grub, fighter(game, "Nix"), turn=1)
    confrontations.offer(game, clash(game), cats.id, Terms())
    until(game, "assessment")
    assert at(game, "E6").claim.gang == cats.id


def test_a_defender_cannot_stop_the_count_by_accepting_at_the_last_minute(game, cats, dogs, grub):
    change(game, fighter(game, "Vex", initiative=10), at="E6")
    until(game, "action")
    confrontations.offer(game, clash(game), cats.id, Terms("freeform"))
    game.now = turns.closes(game, current_turn(game)) - 60
    confrontations.offer(game, clash(game), dogs.id, Terms("freeform"))
    assert up(game) == ["Vex"]
    until(game, "assessment")
    assert at(game, "E6").claim.gang == cats.id


def test_a_gang_with_no_fighters_left_does_not_take_up_another_station(game, dogs):
    for here in hexes.territories(game, dogs.id):
        map_edits.set_owner(game, here, None)
    assert hexes.has_fled(game, dogs.id)
