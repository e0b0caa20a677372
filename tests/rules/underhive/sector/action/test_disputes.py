"""Nobody gains by disputing a report, withdrawing one or leaving one unanswered."""

import pytest

from rules import deadlines
from rules.choices import Lapse
from rules.errors import Refusal
from rules.play import DAY, HOUR
from rules.underhive import gangs
from rules.underhive.battle.setup import starting
from rules.underhive.sector import timing, turns
from rules.underhive.sector.action import confrontations, tabletop
from rules.underhive.sector.action.tabletop import Result
from rules.underhive.sector.records import Terms, current_turn
from tests.rules.underhive.builders import answer, asked, change, now, told
from tests.rules.underhive.sector.builders import at, clash, order, until, wait


@pytest.fixture
def report(game, vex, grub, raid):
    """Vex is in her second turn in E6. The fixture files a report on that turn's game."""
    until(game, "action")

    def file(by, winner, **facts):
        tabletop.report(game, clash(game), by.id, Result(winner and winner.id, (vex.id, grub.id), **facts))

    return file


def after_the_turn(game):
    """Return who owns E6, and whose claim is running there."""
    until(game, "assessment")
    here = at(game, "E6")
    return here.owner, here.claim and here.claim.gang


@pytest.mark.parametrize("days", [0, 4])
def test_a_beaten_invader_gains_nothing_by_disputing(game, dogs, report, days):
    report(dogs, dogs)
    answer(game, "no")
    wait(game, days * DAY)
    assert after_the_turn(game) == (dogs.id, None)


def test_a_beaten_defender_does_not_undo_the_earlier_turn_by_disputing(game, cats, dogs, report):
    confrontations.offer(game, clash(game), dogs.id, Terms())
    report(cats, cats)
    answer(game, "no")
    assert after_the_turn(game) == (dogs.id, cats.id)


def test_a_battle_that_is_left_unfinished_does_not_end_a_dispute(game, dogs, report):
    report(dogs, dogs)
    answer(game, "no")
    answer(game, "open")
    confrontations.fight(game, clash(game), Terms("freeform"))
    assert after_the_turn(game) == (dogs.id, None)


def test_the_count_runs_once_the_gm_has_thrown_a_report_out(game, cats, dogs, report):
    report(dogs, dogs)
    answer(game, "no")
    answer(game, "no")
    assert after_the_turn(game) == (cats.id, None)


def test_an_invader_gains_nothing_by_withdrawing_her_defeat(game, cats, dogs, report):
    report(cats, dogs)
    tabletop.withdraw(game, clash(game), asked(game)[0])
    assert after_the_turn(game) == (dogs.id, None)


def test_a_defender_gains_nothing_by_withdrawing_a_disputed_report(game, cats, dogs, report):
    report(dogs, dogs)
    answer(game, "no")
    tabletop.withdraw(game, clash(game), asked(game)[0])
    assert after_the_turn(game) == (cats.id, None)


def test_a_defender_who_withdraws_her_defeat_cannot_say_that_the_invader_never_played(
    game, cats, dogs, report
):
    confrontations.offer(game, clash(game), dogs.id, Terms())
    report(dogs, cats)
    tabletop.withdraw(game, clash(game), asked(game)[0])
    assert after_the_turn(game) == (cats.id, None)


def test_a_report_withdrawn_in_overtime_counts_for_nothing_unless_the_gm_extends(game, cats, report):
    wait(game, turns.closes(game, current_turn(game)) - game.now - HOUR)
    report(cats, cats)
    wait(game, DAY)
    tabletop.withdraw(game, clash(game), asked(game)[0])
    assert told(game, tabletop.ReportWithdrawn)[0].forfeit
    with pytest.raises(Refusal, match="past its deadline"):
        report(cats, cats)
    timing.extend(game, DAY)
    report(cats, cats)
    assert after_the_turn(game) == (cats.id, None)


def test_a_dispute_in_overtime_gets_the_time_that_it_is_shown(game, cats, report):
    wait(game, turns.closes(game, current_turn(game)) - game.now - HOUR)
    report(cats, cats)
    wait(game, 2 * DAY)
    answer(game, "no")
    wait(game, deadlines.due(game, asked(game)[0], Lapse()) - game.now - 1)
    assert (current_turn(game).phase, len(asked(game))) == ("action", 1)
    wait(game, 1)
    assert current_turn(game).phase == "consolidation"


def test_a_casualty_cannot_be_hidden_away_before_the_report_is_confirmed(game, cats, grub, report):
    report(cats, cats, out=(grub.id,))
    with pytest.raises(Refusal, match="Out in a tabletop report"):
        gangs.dismiss(game, now(game, grub))
    with pytest.raises(Refusal, match="Out in a tabletop report"):
        starting.line_up(game, [], [now(game, grub)])
    assert confrontations.side(game, clash(game), grub.gang) == [now(game, grub)]


def test_a_ganger_whose_capture_awaits_the_shift_annexes_nothing(game, dogs, vex, report):
    report(dogs, None, out=(vex.id,), injuries={vex.id: 61})
    until(game, "consolidation")
    assert now(game, vex).status == "active"
    assert after_the_turn(game) == (dogs.id, None)
    with pytest.raises(Refusal, match="can't take orders"):
        order(game, vex, "stay")


def test_an_attacker_who_has_gone_is_not_said_to_stay(game, vex, raid):
    change(game, vex, at="")
    until(game, "consolidation")
    assert told(game, confrontations.LeftUnfought) == []


def test_action_runs_over_until_the_report_lapses_and_says_so(game, cats, report):
    end = turns.closes(game, current_turn(game))
    wait(game, end - game.now - HOUR)
    report(cats, cats)
    wait(game, HOUR)
    assert told(game, turns.DeadlineMoved) == [turns.DeadlineMoved(end + 71 * HOUR, overtime=True)]
    assert turns.closes(game, current_turn(game)) == end + 71 * HOUR
