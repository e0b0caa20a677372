from rules.underhive.sector.action import tabletop
from rules.underhive.sector.action.tabletop import Result
from tests.rules.underhive.builders import fighter, now
from tests.rules.underhive.sector.builders import at, own


def test_winning_on_a_captors_ground_frees_the_gangs_captives(game, cats, dogs, vex, grub, raid):
    nix = fighter(game, "Nix", status="captive", captor=dogs.id)
    tabletop.report(game, raid, None, Result(cats.id, (vex.id, grub.id)))
    assert now(game, nix).status == "active"


def test_the_owner_of_the_junction_is_thrown_out_at_once(game, cats, dogs, vex, grub, raid):
    own(game, dogs, "E6", "junction")
    tabletop.report(game, raid, None, Result(cats.id, (vex.id, grub.id)))
    assert at(game, "E6").owner is None
