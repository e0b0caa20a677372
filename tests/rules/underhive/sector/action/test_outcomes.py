from rules.underhive.sector.action import outcomes, tabletop
from rules.underhive.sector.action.outcomes import HexAtStake
from rules.underhive.sector.action.tabletop import Result
from rules.underhive.sector.hexes import Claim
from tests.rules.underhive.builders import change, fighter, foe, gang, now, told
from tests.rules.underhive.sector.builders import at, clash, fought, own, set_hex, set_turn, where


def test_winning_on_a_captors_ground_frees_the_gangs_captives(game, cats, dogs, vex, grub, raid):
    nix = fighter(game, "Nix", status="captive", captor=dogs.id)
    tabletop.report(game, raid, None, Result(cats.id, (vex.id, grub.id)))
    assert now(game, nix).status == "active"


def test_the_owner_of_the_junction_is_thrown_out_at_once(game, cats, dogs, vex, grub, raid):
    own(game, dogs, "E6", "junction")
    tabletop.report(game, raid, None, Result(cats.id, (vex.id, grub.id)))
    assert at(game, "E6").owner is None


def settle(game, winner):
    stake = HexAtStake(clash(game).id)
    stake.settle(game, fought(game, gang(game), gang(game, "Sump Dogs"), winner, stake=stake), [])


def test_a_result_is_told_once_and_a_third_sides_win_is_a_draw(game, cats, dogs, rats, vex, raid):
    set_hex(game, "E6", claim=Claim(cats.id, 1))
    settle(game, rats)
    settle(game, dogs)
    assert told(game, outcomes.OutcomeEvent) == [outcomes.Decided("E6", cats.id, dogs.id, None)]
    assert (where(game, vex), at(game, "E6").claim) == ("E6", Claim(cats.id, 1))


def test_a_battle_that_outlasts_the_season_settles_nothing(game, dogs, raid):
    set_turn(game, over=True)
    settle(game, dogs)
    assert clash(game) == raid


def test_a_winning_invader_keeps_her_count_and_the_beaten_owner_her_hex(game, cats, dogs, raid):
    set_hex(game, "E6", claim=Claim(cats.id, 1))
    change(game, raid, disputed_by=(dogs.id,), withdrawn_by=(cats.id,))
    settle(game, cats)
    assert (at(game, "E6").owner, at(game, "E6").claim) == (dogs.id, Claim(cats.id, 1))
    assert (clash(game).disputed_by, clash(game).withdrawn_by) == ((), ())


def test_a_win_frees_nobody_taken_this_turn_or_held_by_another_gang(game, cats, dogs, rats, raid):
    held = [
        fighter(game, "New", status="captive", captor=dogs.id, out_in_turn=1),
        fighter(game, "Far", status="captive", captor=rats.id),
    ]
    settle(game, cats)
    assert [now(game, each) for each in held] == held


def test_an_owner_who_holds_the_junction_keeps_it_and_frees_nobody(game, cats, dogs, raid):
    own(game, dogs, "E6", "junction")
    held = foe(game, "Skiv", status="captive", captor=cats.id)
    settle(game, dogs)
    assert (at(game, "E6").owner, now(game, held)) == (dogs.id, held)


def test_the_count_on_the_junction_runs_on_once_its_owner_is_thrown_out(game, cats, dogs, raid):
    own(game, dogs, "E6", "junction", claim=Claim(cats.id, 1))
    settle(game, cats)
    assert told(game, outcomes.Ejected) == [outcomes.Ejected(dogs.id, "E6")]
    assert at(game, "E6").claim == Claim(cats.id, 1)
