"""Nobody trespasses by entering a station."""

from tests.rules.underhive.builders import change, fighter
from tests.rules.underhive.sector.builders import clashes, order, until, where


def test_a_rivals_station_is_entered_in_peace_and_is_not_the_turns_confrontation(game, vex, grub):
    nix = fighter(game, "Nix", at="E5")
    change(game, vex, at="I7")
    order(game, vex, "maglev", "F6")
    order(game, nix, "assault", "E6")
    until(game, "action")
    assert (where(game, vex), clashes(game)) == ("F6", [("E6", "Wildcats", "Sump Dogs")])


def test_two_gangs_share_a_vacant_station(game, vex, grub):
    order(game, vex, "maglev", "B8")
    order(game, grub, "maglev", "B8")
    until(game, "action")
    assert (where(game, vex), where(game, grub), clashes(game)) == ("B8", "B8", [])


def test_an_owner_may_assault_a_rival_in_its_station(game, vex, grub):
    change(game, vex, at="F6")
    order(game, grub, "assault", "F6")
    until(game, "action")
    assert clashes(game) == [("F6", "Sump Dogs", "Wildcats")]


def test_of_two_gangs_that_assault_each_other_the_earlier_defends(game, vex, grub):
    for each in (grub, vex):
        change(game, each, at="I7")
    for each in (grub, vex):
        order(game, each, "assault", "I7")
    until(game, "action")
    assert clashes(game) == [("I7", "Wildcats", "Sump Dogs")]
