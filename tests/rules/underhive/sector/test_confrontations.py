import pytest

from rules import deadlines
from rules.errors import Refusal
from rules.play import DAY, HOUR, Play
from rules.underhive.battle import aftermath
from rules.underhive.battle.records import Battle, Battlefield, Combatant
from rules.underhive.records import Gang, Injury, roster
from rules.underhive.sector import hexes, turns
from rules.underhive.sector.action import authorities, confrontations, outcomes, tabletop
from rules.underhive.sector.action.tabletop import Result
from rules.underhive.sector.assessment import away, conditions
from rules.underhive.sector.records import Terms, current_turn
from tests.rules.underhive.builders import answer, asked, change, fighter, foe, now, rolling, told
from tests.rules.underhive.sector.maps import at, clash, clashes, order, own, standing, until, where


@pytest.fixture
def raid(game, vex, grub):
    """Vex stands in the Sump Dogs' E6, and Action has opened."""
    change(game, vex, at="E6")
    until(game, "action")
    return clash(game)


def wait(game, seconds):
    end = game.now + seconds
    while (due := min(game.all(deadlines.Deadline), key=lambda each: each.at)).at <= end:
        game.now = due.at
        deadlines.ring(game, due)
    game.now = end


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


def test_a_confirmed_report_feeds_the_after_battle_step_with_the_tables_dice(game, cats, vex, grub, raid):
    result = Result(
        cats.id, (vex.id, grub.id), (grub.id,), ((vex.id, grub.id),) * 2, {grub.id: 45}, {vex.id: 6}
    )
    tabletop.report(game, raid, cats.id, result)
    assert now(game, vex).xp == 26
    answer(game, "yes", 1, 2)  # the victor's shift, and Grub's XP
    assert (now(game, vex).xp, now(game, grub).xp) == (26 + 6 + 10, 26 + 2)
    assert (now(game, grub).out_in_turn, clash(game).winner) == (1, cats.id)


def test_a_tabletop_game_is_the_battle_that_a_sick_fighter_misses(game, vex, grub, raid):
    nix = fighter(game, "Nix", at="E6", injuries=(Injury("sewage_sickness"),))
    tabletop.report(game, raid, None, Result(None, (vex.id, grub.id)))
    assert now(game, nix).injuries == ()


def test_a_tabletop_game_closes_a_characters_starting_options(game, vex, grub, raid):
    change(game, vex, unfinished=True)
    tabletop.report(game, raid, None, Result(None, (vex.id, grub.id)))
    assert not now(game, vex).unfinished


def test_silence_confirms_a_report_after_72_hours(game, cats, vex, grub, raid):
    tabletop.report(game, raid, cats.id, Result(cats.id, (vex.id, grub.id)))
    wait(game, 72 * HOUR - 1)
    assert not clash(game).over
    wait(game, 1)
    assert clash(game).winner == cats.id


def test_a_last_minute_report_still_gets_its_72_hours(game, cats, vex, grub, raid):
    wait(game, turns.closes(game, current_turn(game)) - game.now - HOUR)
    tabletop.report(game, raid, cats.id, Result(cats.id, (vex.id, grub.id)))
    wait(game, 2 * DAY)
    assert (current_turn(game).phase, clash(game).over) == ("action", False)
    wait(game, DAY)
    assert (current_turn(game).phase, clash(game).winner) == ("consolidation", cats.id)


def test_a_disputed_report_goes_to_the_gm_and_falls_if_she_is_silent(game, cats, vex, grub, raid):
    tabletop.report(game, raid, cats.id, Result(cats.id, (vex.id, grub.id)))
    answer(game, "no")
    assert asked(game)[0].owner is None
    wait(game, 72 * HOUR)
    assert (clash(game).over, now(game, vex).xp) == (False, 26)


def test_winning_on_a_captors_ground_frees_the_gangs_captives(game, cats, dogs, vex, grub, raid):
    nix = fighter(game, "Nix", status="captive", captor=dogs.id)
    tabletop.report(game, raid, None, Result(cats.id, (vex.id, grub.id)))
    assert now(game, nix).status == "active"


def test_the_owner_of_the_junction_is_thrown_out_at_once(game, cats, dogs, vex, grub, raid):
    own(game, dogs, "E6", "junction")
    tabletop.report(game, raid, None, Result(cats.id, (vex.id, grub.id)))
    assert at(game, "E6").owner is None


def test_treacherous_conditions_mark_all_but_an_ash_wastes_gang(game, dogs, vex, grub, raid):
    change(game, dogs, house="ash_wastes")
    conditions.declare(game, "bad_light", None)
    confrontations.fight(game, raid, Terms())
    assert ["bad_light" in game.get(Combatant, each.id).body.marks for each in (vex, grub)] == [True, False]


def brawl_in_dust_falls(game, vex, grub, *faces):
    change(game, vex, at="I7")
    change(game, grub, at="I7")
    order(game, vex, "assault", "I7")
    until(game, "action")
    with rolling(game, 1, 1, *faces):
        tabletop.report(game, clash(game), None, Result(None, (vex.id, grub.id)))


def test_a_fight_on_neutral_ground_may_go_unnoticed(game, cats, vex, grub):
    brawl_in_dust_falls(game, vex, grub, 2)
    assert standing(game, cats).sanctions == 0


def test_or_bring_a_patrol_of_five_which_confronts_the_culprit_and_later_leaves(game, cats, vex, grub):
    change(game, cats, credits=100)
    brawl_in_dust_falls(game, vex, grub, 3, 4)
    patrol = next(each for each in game.all(Gang) if each.name == "Arbites Patrol")
    assert [each.role for each in roster(game, patrol.id)] == ["enforcer"] * 5
    assert (standing(game, cats).sanctions, now(game, cats).credits) == (1, 60)
    until(game, "movement")
    assert clashes(game) == [("I7", "Arbites Patrol", "Wildcats")]
    until(game, "assessment")
    assert roster(game, patrol.id) == []


def test_the_third_sanction_is_banishment(game, cats, vex, grub):
    standing(game, cats, sanctions=2)
    own(game, cats, "B2", "water_still")
    brawl_in_dust_falls(game, vex, grub, 6, 1)
    assert hexes.is_outlaw(game, cats.id)
    assert [each.spot for each in game.under(hexes.Hex, cats.id)] == ["B2"]


def test_the_pdf_arrives_a_turn_after_it_is_called(game):
    squad = authorities.send(game, "pdf", at(game, "I6"))
    until(game, "consolidation")
    assert hexes.parties(game, squad.id) == {}
    until(game, "assessment")
    assert len(hexes.parties(game, squad.id)["I6"]) == 10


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
