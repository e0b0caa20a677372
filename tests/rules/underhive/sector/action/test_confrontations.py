from dataclasses import replace

import pytest

from rules.errors import Refusal
from rules.play import DAY, HOUR, Play
from rules.underhive.battle.rounds import aftermath
from rules.underhive.battle.state.records import Battle, Battlefield, Combatant
from rules.underhive.sector import timing, turns
from rules.underhive.sector.action import confrontations, outcomes, tabletop
from rules.underhive.sector.action.tabletop import Result
from rules.underhive.sector.assessment import away, conditions
from rules.underhive.sector.deck import drawing
from rules.underhive.sector.records import Terms, current_turn
from tests.rules.underhive.battle.maps import loaded
from tests.rules.underhive.builders import change, combatant, fighter, foe, gang, now, told
from tests.rules.underhive.sector.builders import (
    at,
    clash,
    clashes,
    confront,
    force,
    make_bot,
    refused,
    set_orders,
    until,
    wait,
    where,
)


def test_an_owner_defends_with_all_whom_free_movement_could_bring(game, cats, dogs, raid):
    foe(game, "Near", at="D5")
    foe(game, "Far", at="H5")
    foe(game, "Jailed", "juve", bail=2)
    fighter(game, "Next door", at="E5")
    assert [each.name for each in confrontations.side(game, raid, dogs.id)] == ["Grub", "Near"]
    assert [each.name for each in confrontations.side(game, raid, cats.id)] == ["Vex"]


def test_a_battle_opens_once_both_sides_offer_it_and_its_end_settles_the_hex(game, cats, dogs, vex, raid):
    confrontations.offer(game, raid, cats.id, Terms())
    assert not game.all(Battle)
    confrontations.offer(game, clash(game), dogs.id, Terms())
    aftermath.finish(game, game.get(Battle, clash(game).battle), dogs.id)
    assert (clash(game).over, clash(game).winner) == (True, dogs.id)
    assert where(game, vex) != "E6"


def test_the_autopilot_fights_only_if_both_sides_ask(game, cats, dogs, raid):
    confrontations.offer(game, raid, cats.id, Terms("autopilot"))
    confrontations.offer(game, clash(game), dogs.id, Terms())
    assert not game.all(Battle)
    confrontations.offer(game, clash(game), dogs.id, Terms("autopilot"))
    assert clash(game).over


def test_gangs_that_are_away_may_leave_their_battles_to_the_autopilot(game, cats, dogs, vex, grub):
    for each in (cats, dogs):
        away.leave(game, each, "hold", autopilot=True, turns=None)
    change(game, vex, at="E6")
    until(game, "consolidation")
    assert len(told(game, outcomes.Decided)) == 1


def test_a_battle_still_going_on_at_the_deadline_is_a_draw(game, vex, raid):
    confrontations.fight(game, raid, Terms())
    until(game, "consolidation")
    assert (clash(game).over, clash(game).winner, now(game, vex).battle) == (True, None, None)


def test_treacherous_conditions_mark_all_but_an_ash_wastes_gang(game, dogs, vex, grub, raid):
    change(game, dogs, house="ash_wastes")
    conditions.declare(game, "bad_light", None)
    confrontations.fight(game, raid, Terms())
    assert ["bad_light" in game.get(Combatant, each.id).body.marks for each in (vex, grub)] == [True, False]


def test_nothing_is_fought_outside_action(game, cats, vex, grub):
    change(game, vex, at="E6")
    until(game, "movement")
    with pytest.raises(Refusal, match="Action phase"):
        confrontations.offer(game, clash(game), cats.id, Terms())


def test_a_hex_brings_its_river_and_the_same_ground_to_each_battle(game, raid):
    change(game, at(game, "E6"), river="sewage")
    fields = []
    for _ in range(2):
        fork = Play(game, game.catalogue, game.now, game.dice)
        confrontations.fight(fork, raid, Terms("mapped", "ambush"))
        battle = fork.get(Battle, clash(fork).battle)
        fields.append(fork.get(Battlefield, battle.battlefield).field)
        assert (battle.river.liquid, battle.scenario) == ("sewage", "ambush")
    assert fields[0] == fields[1]


def test_a_defenders_offer_at_the_last_minute_does_not_stop_the_count(game, cats, dogs, raid):
    wait(game, turns.closes(game, current_turn(game)) - game.now - HOUR)
    confrontations.offer(game, raid, dogs.id, Terms())
    until(game, "assessment")
    assert at(game, "E6").claim.gang == cats.id


def offer(game, who, *terms):
    confrontations.offer(game, clash(game), who.id, Terms(*terms))


def test_a_side_is_its_sixty_longest_serving_fighters(game, cats, vex, raid):
    others = [fighter(game, str(number), at="E6") for number in range(60)]
    assert confrontations.side(game, raid, cats.id) == [now(game, vex), *others[:59]]


def test_a_character_or_her_ally_fights_only_if_she_was_made_before_the_confrontation(game, dogs, grub, raid):
    change(game, grub, character=True)
    foe(game, "Late", character=True)
    foe(game, "Ally", patron=grub.id)
    foe(game, "Hireling")
    assert [each.name for each in confrontations.side(game, raid, dogs.id)] == ["Grub", "Hireling"]


def test_a_confrontation_is_under_way_until_each_side_that_can_fight_has_answered(game, cats, dogs, raid):
    set_orders(game, cats, done="action")
    assert confrontations.under_way(game) == [raid]
    offer(game, dogs, "autopilot")
    assert confrontations.under_way(game) == []
    confrontations.fight(game, clash(game), Terms("freeform"))
    assert confrontations.under_way(game) == [clash(game)]


def test_a_side_with_nobody_to_fight_is_not_waited_for_and_can_offer_nothing(game, cats, dogs, grub, raid):
    change(game, grub, bail=1)
    set_orders(game, cats, done="action")
    assert confrontations.under_way(game) == []
    refused("The gang has nobody", offer, game, dogs)
    refused("Sump Dogs has nobody", confrontations.fight, game, raid, Terms())


def test_an_offer_is_posted_and_is_made_once(game, cats, dogs, raid):
    offer(game, cats, "freeform")
    assert told(game, confrontations.BattleOffered) == [
        confrontations.BattleOffered(raid.id, "E6", cats.id, dogs.id, Terms("freeform"))
    ]
    refused("offered that already", offer, game, cats, "freeform")


@pytest.mark.parametrize(
    ("offers", "challenged"),
    [
        ([("Sump Dogs", "mapped")], True),
        ([("Sump Dogs", "freeform"), ("Wildcats", "autopilot")], True),
        ([("Sump Dogs", "autopilot")], False),
        ([("Sump Dogs", "mapped", "ambush")], False),
        ([("Wildcats", "mapped")], False),
    ],
)
def test_only_the_defenders_offer_of_a_gang_fight_binds_the_invader(game, raid, offers, challenged):
    for name, *terms in offers:
        offer(game, gang(game, name), *terms)
    assert clash(game).challenged == challenged


def test_an_invader_who_has_accepted_is_not_bound_by_a_second_offer(game, cats, dogs, grub, raid):
    offer(game, dogs)
    change(game, grub, bail=1)
    offer(game, cats)
    change(game, grub, bail=0)
    offer(game, dogs, "freeform")
    assert (clash(game).challenged, clash(game).battle) == (False, None)


@pytest.mark.parametrize(
    ("days", "left", "in_time"),
    [(7, DAY, True), (7, DAY - 1, False), (1, 8 * HOUR, True), (1, 8 * HOUR - 1, False)],
)
def test_an_offer_is_too_late_in_the_last_day_or_third_of_the_phase(game, dogs, raid, days, left, in_time):
    turns.set_clock(game, current_turn(game), days * DAY)
    game.now = days * DAY - left
    offer(game, dogs)
    assert clash(game).challenged == in_time


def test_with_the_clock_off_an_offer_is_never_too_late(game, dogs, raid):
    timing.turn_off(game)
    offer(game, dogs)
    assert clash(game).challenged


def test_a_bot_accepts_any_battle_and_a_force_that_runs_itself_any_but_freeform(game, cats, dogs, raid):
    manners = ["mapped", "freeform", "autopilot"]

    def accepted(who):
        return [it for it in manners if confrontations.would_accept(game, raid, who.id, Terms(it))]

    make_bot(game, dogs)
    law = force(game, "arbites", "E6")
    assert (accepted(cats), accepted(law), accepted(dogs)) == ([], [], manners)
    drawing.switch(game, on=True)
    assert accepted(law) == ["mapped", "autopilot"]


def test_a_battle_waits_for_a_report_from_another_hex_that_either_side_is_in(
    game, cats, dogs, rats, grub, raid
):
    rat = fighter(game, "Rat", of=rats, at="G6")
    confront(game, "C4", rats, cats)
    tabletop.report(game, confront(game, "G6", rats, dogs), rats.id, Result(None, (rat.id, grub.id)))
    offer(game, dogs)
    offer(game, cats)
    refused("report from G6", confrontations.fight, game, clash(game), Terms())
    assert clash(game).battle is None


def test_a_confrontation_that_is_reported_begun_or_settled_takes_no_offer(game, cats, vex, grub, raid):
    refused("settled already", confrontations.require_open, game, replace(raid, over=True))
    refused("has begun", confrontations.require_open, game, replace(raid, battle=1))
    tabletop.report(game, raid, cats.id, Result(None, (vex.id, grub.id)))
    refused("waiting to be confirmed", offer, game, cats)


def test_the_gm_swaps_the_sides_in_a_free_hex_or_calls_any_confrontation_off(game, cats, dogs, raid):
    refused("owner always defends", confrontations.overrule, game, raid, call_off=False)
    confrontations.overrule(game, confront(game, "A1", cats, dogs), call_off=False)
    confrontations.overrule(game, raid, call_off=True)
    assert clashes(game) == [("A1", "Sump Dogs", "Wildcats")]
    assert told(game, confrontations.Overruled) == [
        confrontations.Overruled("A1", dogs.id, cats.id, False),
        confrontations.Overruled("E6", cats.id, dogs.id, True),
    ]


@pytest.mark.parametrize(("bail", "fights"), [(0, True), (1, False)])
def test_a_bot_that_is_ignored_is_fought_by_the_autopilot_if_it_can_be(game, dogs, grub, raid, bail, fights):
    make_bot(game, dogs)
    change(game, grub, bail=bail)
    confrontations.close(game)
    assert (clash(game).over, clash(game).battle is not None) == (True, fights)


def test_a_force_that_runs_itself_and_is_ignored_is_fought_by_the_autopilot(game, raid):
    drawing.switch(game, on=True)
    change(game, raid, defender=force(game, "guilders", "E6").id)
    confrontations.close(game)
    assert len(told(game, outcomes.Decided)) == 1


@pytest.mark.parametrize("challenged", [False, True])
def test_the_table_is_told_whether_an_invader_who_stays_would_not_play(game, cats, raid, challenged):
    change(game, raid, challenged=challenged)
    confrontations.close(game)
    assert told(game, confrontations.ConfrontationEvent) == [
        confrontations.LeftUnfought("E6", cats.id, challenged)
    ]


def test_a_disputed_confrontation_is_left_unsettled(game, dogs, raid):
    change(game, raid, challenged=True, disputed_by=(dogs.id,))
    confrontations.close(game)
    assert told(game, confrontations.ConfrontationEvent) == [confrontations.LeftUnsettled("E6")]
    assert (clash(game).over, clash(game).ducked) == (True, False)


@pytest.mark.parametrize(
    ("initiative", "acted", "ducked"), [(10, False, True), (10, True, False), (1, False, False)]
)
def test_an_invader_who_was_up_and_never_took_a_turn_has_not_played(
    game, cats, vex, raid, initiative, acted, ducked
):
    change(game, vex, rulings={"initiative": initiative - 3})
    with loaded(game, 3):
        confrontations.fight(game, raid, Terms("freeform"))
    change(game, combatant(game, vex), acted=acted)
    confrontations.close(game)
    assert clash(game).ducked == ducked
    assert (
        told(game, confrontations.LeftUnfought) == [confrontations.LeftUnfought("E6", cats.id, True)] * ducked
    )
