from rules.underhive.sector import grid
from rules.underhive.sector.action import confrontations, tabletop
from rules.underhive.sector.land import control
from rules.underhive.sector.records import Terms
from tests.rules.underhive.builders import change, told
from tests.rules.underhive.sector.builders import at, clash, order, own, until, where


def test_a_ganger_takes_a_hex_at_the_end_of_her_second_consolidation(game, cats, vex):
    order(game, vex, "claim", "D4")
    until(game, "consolidation")
    until(game, "consolidation")
    assert at(game, "D4").owner is None
    until(game, "assessment")
    assert told(game, control.Annexed) == [control.Annexed(cats.id, "D4", 1, 2, None)]
    assert at(game, "D4").owner == cats.id


def test_leaving_resets_the_count(game, vex):
    for spot in ("D4", "C4", "D4"):
        order(game, vex, "move", spot)
        until(game, "assessment")
    assert (at(game, "D4").owner, at(game, "D4").claim.entered) == (None, 3)


def test_while_two_gangs_stand_in_an_unowned_hex_neither_counts(game, vex, grub):
    change(game, vex, at="D4")
    change(game, grub, at="D4")
    for _ in range(3):
        until(game, "assessment")
    assert (at(game, "D4").owner, at(game, "D4").claim) == (None, None)


def test_an_invader_who_is_not_removed_annexes(game, cats, vex, grub):
    change(game, vex, at="E6")
    until(game, "assessment")
    until(game, "assessment")
    assert at(game, "E6").owner == cats.id


def test_the_count_stops_for_an_invader_who_will_not_play(game, dogs, vex, grub):
    change(game, vex, at="E6")
    for _ in range(3):
        until(game, "action")
        confrontations.offer(game, clash(game), dogs.id, Terms())
    until(game, "assessment")
    assert (at(game, "E6").owner, where(game, vex)) == (dogs.id, "E6")


def test_losing_a_battle_resets_the_count_and_sends_the_invader_home(game, dogs, vex, grub):
    change(game, vex, at="E6")
    until(game, "assessment")
    until(game, "action")
    tabletop.report(game, clash(game), None, tabletop.Result(dogs.id, (vex.id, grub.id)))
    assert at(game, "E6").claim is None
    assert at(game, where(game, vex)).owner == vex.gang


def test_all_the_territory_around_a_station_gives_control_of_it(game, cats, vex):
    for spot in grid.around("I2")[1:]:
        own(game, cats, spot)
    change(game, vex, at="I1")
    until(game, "assessment")
    assert at(game, "I2").owner is None
    until(game, "assessment")
    assert at(game, "I2").owner == cats.id
