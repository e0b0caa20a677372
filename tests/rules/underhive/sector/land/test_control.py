import pytest

from rules.underhive.sector import grid, hexes
from rules.underhive.sector.action import confrontations, tabletop
from rules.underhive.sector.hexes import Claim
from rules.underhive.sector.land import control
from rules.underhive.sector.records import Terms
from tests.rules.underhive.builders import change, fighter, foe, gang, told
from tests.rules.underhive.sector.builders import (
    at,
    clash,
    confront,
    order,
    own,
    refused,
    set_hex,
    standing,
    until,
    where,
)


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


def test_a_welcome_is_given_and_taken_back_one_gang_at_a_time(game, cats, dogs, rats):
    refused("not invited already", control.invite, game, cats, dogs, welcome=False)
    for each in (dogs, rats):
        control.invite(game, cats, each, welcome=True)
    refused("welcome already", control.invite, game, cats, dogs, welcome=True)
    foe(game, at="C4")
    control.invite(game, cats, dogs, welcome=False)
    assert (standing(game, cats).guests, told(game, control.Invited)[-1]) == (
        (rats.id,),
        control.Invited(cats.id, dogs.id, False),
    )


def test_a_host_needs_land_and_somebody_else_to_invite(game, cats, dogs):
    refused("Name another", control.invite, game, cats, cats, welcome=True)
    standing(game, cats, status="fled")
    for host in (cats, gang(game, "Late")):
        refused("no land", control.invite, game, host, dogs, welcome=True)


def test_a_gang_that_waits_in_the_hosts_station_can_be_welcomed(game, cats, dogs):
    foe(game, at="C3")
    foe(game, "Skiv", at="E6")
    control.invite(game, cats, dogs, welcome=True)
    assert standing(game, cats).guests == (dogs.id,)


def test_new_claims_are_told_in_one_post_a_gang(game, cats):
    for spot in ("A1", "A2", "I7", "C4"):
        fighter(game, spot, at=spot)
    fighter(game, "Kid", "juve", at="A3")
    control.count_claims(game, 5)
    assert told(game, control.ClaimBegun) == [control.ClaimBegun(cats.id, ("A1", "A2"))]
    assert at(game, "A1").claim == Claim(cats.id, 5)


def test_a_claim_is_dropped_as_soon_as_its_ganger_has_gone(game, cats):
    fighter(game, at="A1")
    fighter(game, "Kid", "juve", at="A2")
    for spot in ("A1", "A2"):
        set_hex(game, spot, claim=Claim(cats.id, 1))
    control.drop_abandoned_claims(game, hexes.crowd(game))
    assert [at(game, spot).claim for spot in ("A1", "A2")] == [Claim(cats.id, 1), None]


@pytest.mark.parametrize("disputed", [False, True])
def test_another_gangs_count_is_not_inherited(game, cats, dogs, rats, disputed):
    fighter(game, at="E6")
    set_hex(game, "E6", claim=Claim(rats.id, 1))
    confront(game, "E6", cats, dogs, disputed_by=(dogs.id,) * disputed)
    control.count_claims(game, 2)
    assert (at(game, "E6").owner, at(game, "E6").claim) == (dogs.id, None if disputed else Claim(cats.id, 2))


def test_an_annexed_hex_is_no_longer_a_home_and_its_old_owner_falls_back(game, cats, dogs):
    grub = foe(game, at="E6")
    assert control.hand_over(game, set_hex(game, "E6", home=True, dice=4), cats.id) == [dogs.id, None]
    here = at(game, "E6")
    assert (here.owner, here.home, here.dice, cats.id in here.scouted_by) == (cats.id, False, 0, True)
    assert where(game, grub) == "E7"


def test_a_rivals_station_falls_with_the_last_territory_around_it(game, cats, dogs, grub):
    own(game, dogs, "H5")
    set_hex(game, "F5", ground="neutral", owner=None)
    for spot in ("G6", "G7", "F7", "E7"):
        own(game, cats, spot)
    assert control.hand_over(game, at(game, "E6"), cats.id) == [dogs.id, dogs.id]
    assert told(game, control.StationTaken) == [control.StationTaken(cats.id, "F6", dogs.id)]
    assert where(game, grub) == "H5"


def test_a_gang_does_not_take_its_own_station_again(game, cats):
    control.hand_over(game, set_hex(game, "C4", owner=None), cats.id)
    assert told(game, control.StationTaken) == []
