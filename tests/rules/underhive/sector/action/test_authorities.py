from rules.underhive.records import Gang, roster
from rules.underhive.sector import hexes
from rules.underhive.sector.action import authorities, tabletop
from rules.underhive.sector.action.tabletop import Result
from tests.rules.underhive.builders import change, now, rolling
from tests.rules.underhive.sector.builders import at, clash, clashes, order, own, standing, until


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
