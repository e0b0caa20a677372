from dataclasses import replace

import pytest

from rules import choices
from rules.play import DAY, HOUR
from rules.underhive.battle.state.records import Battle
from rules.underhive.records import Injury
from rules.underhive.sector import turns
from rules.underhive.sector.action import tabletop
from rules.underhive.sector.action.tabletop import Result
from rules.underhive.sector.records import current_turn, orders_of
from tests.rules.underhive.builders import answer, asked, change, fighter, now, told
from tests.rules.underhive.sector.builders import clash, make_bot, refused, set_orders, wait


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


@pytest.fixture
def draw(vex, grub):
    return Result(None, (vex.id, grub.id))


def test_a_report_that_could_not_be_true_is_refused(game, cats, rats, vex, grub, raid, draw):
    nix = fighter(game, "Nix")
    for reason, facts in (
        ("Nix is in the report", {"out": (nix.id,)}),
        ("one of the two sides", {"winner": rats.id}),
        ("on one side", {"wounds": ((vex.id, vex.id),)}),
        ("17 is not a D66", {"out": (vex.id,), "injuries": {vex.id: 17}}),
        ("Vex has an injury roll", {"injuries": {vex.id: 16}}),
        ("can't show 0", {"survival": {vex.id: 0}}),
        ("can't show 7", {"survival": {vex.id: 7}}),
        ("Sump Dogs fielded nobody", {"fighters": (vex.id,), "winner": cats.id}),
    ):
        refused(reason, tabletop.report, game, raid, cats.id, replace(draw, **facts))
    tabletop.report(game, raid, cats.id, replace(draw, survival={vex.id: 1, grub.id: 6}))
    assert tabletop.reporter(raid, tabletop.waiting(game, raid)) == cats.id


def test_the_gm_may_rule_a_walkover_but_a_winner_who_could_fight_must_have(game, cats, dogs, vex, raid):
    refused("Sump Dogs fielded nobody", tabletop.report, game, raid, None, Result(dogs.id, (vex.id,)))
    tabletop.report(game, raid, None, Result(cats.id, (vex.id,)))
    assert clash(game).winner == cats.id


def test_the_gm_may_give_the_win_to_a_side_that_had_nobody_to_field(game, dogs, vex, grub, raid):
    change(game, grub, bail=1)
    tabletop.report(game, raid, None, Result(dogs.id, (vex.id,)))
    assert clash(game).winner == dogs.id


def test_a_bot_confirms_no_report(game, cats, dogs, raid, draw):
    make_bot(game, dogs)
    refused("A bot can't confirm", tabletop.report, game, raid, cats.id, draw)


def test_bonuses_go_by_the_ratings_when_the_report_was_made(game, cats, dogs, vex, raid, draw):
    tabletop.report(game, raid, cats.id, draw)
    change(game, vex, xp=30, untried=True)
    answer(game, "yes", 1, 1)
    assert [(each.ratings, each.over) for each in game.all(Battle)] == [({cats.id: 76, dogs.id: 76}, True)]
    assert not now(game, vex).untried


def test_an_injury_from_the_table_is_used_and_her_victor_is_the_last_to_wound_her(game, vex, grub, raid):
    nix, zed = (fighter(game, name, at="E6") for name in ("Nix", "Zed"))
    wounds = (zed.id, grub.id), (nix.id, grub.id), (grub.id, vex.id)
    result = Result(None, (vex.id, nix.id, zed.id, grub.id), (grub.id,), wounds, {grub.id: 56})
    tabletop.report(game, raid, None, result)
    shift = asked(game)[0]
    assert (shift.default, shift.question.casualty.victor) == ("bitter_enemy", nix.id)


def test_with_no_wound_listed_her_victor_is_the_enemys_longest_serving_fighter(game, vex, grub, raid):
    nix = fighter(game, "Nix", at="E6")
    result = Result(None, (grub.id, vex.id, nix.id), (grub.id,), injuries={grub.id: 56})
    tabletop.report(game, raid, None, result)
    assert asked(game)[0].question.casualty.victor == vex.id


def test_a_casualty_who_has_died_since_the_report_is_not_hurt_again(game, cats, dogs, vex, grub, raid, draw):
    tabletop.report(game, raid, cats.id, replace(draw, out=(grub.id,)))
    dead = change(game, grub, status="dead")
    change(game, vex, status="captive", captor=dogs.id)
    answer(game, "yes", 3)
    assert (now(game, grub), now(game, vex).xp) == (dead, 26 + 3)


def test_a_tabletop_game_uses_up_the_rumors(game, dogs, raid, draw):
    set_orders(game, dogs, forewarned=True)
    tabletop.report(game, raid, None, draw)
    assert not orders_of(game, dogs.id).forewarned


def test_closing_action_confirms_an_unanswered_report_and_says_so(game, cats, dogs, raid, draw):
    tabletop.report(game, raid, cats.id, draw)
    tabletop.close(game)
    assert (told(game, tabletop.ReportClosed), clash(game).over) == (
        [tabletop.ReportClosed("E6", dogs.id)],
        True,
    )


@pytest.mark.parametrize(
    ("ruling", "said"),
    [("yes", []), ("no", [tabletop.ReportThrownOut("E6")]), ("open", [tabletop.DisputeUnresolved("E6")])],
)
def test_the_gm_upholds_a_disputed_report_or_throws_it_out_or_does_not_rule(
    game, cats, raid, draw, ruling, said
):
    tabletop.report(game, raid, cats.id, draw)
    answer(game, "no")
    choices.answer(game, asked(game)[0], ruling)
    assert (clash(game).over, told(game, tabletop.TabletopEvent)[1:]) == (ruling == "yes", said)


def test_a_report_of_a_win_is_withdrawn_at_no_cost(game, cats, raid, draw):
    tabletop.report(game, raid, cats.id, replace(draw, winner=cats.id))
    tabletop.withdraw(game, raid, asked(game)[0])
    assert told(game, tabletop.ReportWithdrawn) == [tabletop.ReportWithdrawn("E6", cats.id, forfeit=False)]
    assert (clash(game), asked(game)) == (raid, [])


def test_the_gms_result_takes_the_place_of_a_report_that_is_waiting(game, cats, dogs, raid, draw):
    tabletop.report(game, raid, cats.id, draw)
    tabletop.report(game, raid, None, replace(draw, winner=dogs.id))
    assert (clash(game).winner, asked(game)) == (dogs.id, [])
