import pytest

from rules.errors import Refusal
from rules.underhive.records import Injury, Offer
from rules.underhive.sector.assessment import conditions
from rules.underhive.sector.consolidation import income, markets
from tests.rules.underhive.battle.maps import loaded
from tests.rules.underhive.builders import change, fighter, now, rolling, stats, told
from tests.rules.underhive.sector.builders import (
    card,
    heard_by,
    own,
    refused,
    running,
    standing,
    thrown,
    until,
)


@pytest.mark.parametrize(
    ("spot", "offers", "price"), [("C3", 1, 33), ("I7", 4, 33), ("H7", 2, 33), ("F2", 1, 24)]
)
def test_dust_falls_has_more_offers_and_martyr_town_cheaper_ones(game, cats, spot, offers, price):
    fighter(game, at=spot)
    with rolling(game, 1, *(4, 1, 1, 1, 1) * offers):  # skull chips, at 30 + 3D6
        markets.restock(game, cats.id, 0)
    assert [each.price for each in game.under(Offer, cats.id)] == [price] * offers


def test_surgery_removes_one_injury_in_consolidation(game, cats):
    vex = fighter(game, injuries=(Injury("chest_wound"),) * 2)
    change(game, cats, credits=100)
    until(game, "action")
    with pytest.raises(Refusal, match="Consolidation"):
        markets.operate(game, vex, "chest_wound", bionic=False)
    until(game, "consolidation")
    markets.operate(game, now(game, vex), "chest_wound", bionic=False)
    assert (stats(game, vex).toughness, now(game, cats).credits) == (2, 40)


def test_the_surgeon_fits_bionics(game, cats):
    vex = fighter(game, injuries=(Injury("leg_wound", "left"),))
    until(game, "consolidation")
    change(game, cats, credits=110)
    markets.operate(game, now(game, vex), "leg_wound", bionic=True)
    assert (stats(game, vex).move, stats(game, vex).attacks, now(game, cats).credits) == (4, 2, 0)


@pytest.mark.parametrize(
    ("land", "injury", "bionic", "price"),
    [("slag", "leg_wound", False, 60), ("friendly_doc", "leg_wound", False, 30)],
)
def test_the_surgeon_removes_one_injury(game, cats, land, injury, bionic, price):
    own(game, change(game, cats, credits=100), "C4", land)
    vex = fighter(game, injuries=(Injury(injury), Injury(injury), income.STARVING))
    assert markets.operable(game, vex) == [injury]
    markets.operate(game, vex, injury, bionic=bionic)
    assert (now(game, cats).credits, now(game, vex).injuries) == (
        100 - price,
        (Injury(injury), income.STARVING),
    )
    part = markets.bionic_for(game, injury)
    assert markets.fee(game, cats.id, part) == part.cost + 30


def restock(game, who, seekers=0):
    """Roll a 1 on the D3 and sixes for the rest, which makes each offer a Ratskin map at 60 credits."""
    with loaded(game, 6, Offers=1):
        markets.restock(game, who.id, seekers)
    return [each.price for each in game.under(Offer, who.id)]


def test_seekers_conditions_and_places_all_add_to_the_d3(game, cats):
    fighter(game, at="I7")
    fighter(game, "Nix", at="H7")
    conditions.declare(game, "caravan", None)
    assert (len(restock(game, cats, seekers=1)), thrown(game, "Offers")) == (1 + 1 + 2 + 3 + 1, [(3, "+7")])


def test_an_event_changes_prices_on_top_of_martyr_towns_quarter(game, cats):
    fighter(game, at="F2")
    running(game, card(game, price_percent=100))
    assert (restock(game, cats), thrown(game, "Offers")) == ([60 * 3 // 4 * 2], [(3, "")])


@pytest.mark.parametrize(("spots", "count"), [(["I7"], 0), (["I7", "L11"], 1)])
def test_outlaws_get_offers_only_in_sludge_harbor_and_none_from_other_towns(game, cats, spots, count):
    for spot in spots:
        fighter(game, spot, at=spot)
    standing(game, cats, status="outlaw")
    assert len(restock(game, cats)) == count


def test_the_surgeon_treats_no_enmity_and_no_scar_that_helps(game, grub):
    kinds = Injury("bitter_enemy", foe=grub.id), Injury("impressive_scars"), Injury("horrible_scars")
    assert markets.operable(game, fighter(game, injuries=kinds)) == ["horrible_scars"]


@pytest.mark.parametrize(("kind", "bionic"), [("leg_wound", False), ("chest_wound", True)])
def test_the_surgeon_needs_the_injury_and_a_bionic_that_mends_it(game, kind, bionic):
    vex = fighter(game, injuries=(Injury("chest_wound"),))
    refused("no such injury", markets.operate, game, vex, kind, bionic=bionic)


@pytest.mark.parametrize(
    ("part", "name", "price"), [("", "Surgery", 60), ("bionic_leg", "Bionic leg", 80 + 30)]
)
def test_an_operation_is_paid_for_and_told_only_to_the_gang(game, cats, part, name, price):
    vex = fighter(game, injuries=(Injury("leg_wound", "left"),))
    refused(f"{name} costs {price}", markets.operate, game, vex, "leg_wound", bionic=bool(part))
    change(game, cats, credits=price)
    markets.operate(game, vex, "leg_wound", bionic=bool(part))
    assert told(game, markets.Operated) == [markets.Operated(vex.id, "leg_wound", price, part)]
    assert heard_by(game, markets.Operated) == [(cats.id,)]


def test_surgery_mends_the_latest_eye_however_often_it_was_lost(game, cats):
    left, right = Injury("blinded_eye", "left"), Injury("blinded_eye", "right")
    vex = fighter(game, injuries=(right, left, right))
    change(game, cats, credits=60)
    markets.operate(game, vex, "blinded_eye", bionic=False)
    assert now(game, vex).injuries == (left,)


def test_an_embargo_adds_half_to_the_price(game, cats):
    running(game, card(game, price_percent=50))
    with rolling(game, 1, 1, 2, 1, 1, 2, 3, 4):  # a needle rifle, at 230 + 4D6
        markets.restock(game, cats.id, 0)
    assert [each.price for each in game.under(Offer, cats.id)] == [240 * 3 // 2]
