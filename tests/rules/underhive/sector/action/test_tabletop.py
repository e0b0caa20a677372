from rules.play import DAY, HOUR
from rules.underhive.records import Injury
from rules.underhive.sector import turns
from rules.underhive.sector.action import tabletop
from rules.underhive.sector.action.tabletop import Result
from rules.underhive.sector.records import current_turn
from tests.rules.underhive.builders import answer, asked, change, fighter, now
from tests.rules.underhive.sector.builders import clash, wait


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
