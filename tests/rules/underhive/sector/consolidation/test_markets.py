import pytest

from rules.errors import Refusal
from rules.underhive.records import Injury, Offer
from rules.underhive.sector.consolidation import markets
from tests.rules.underhive.builders import change, fighter, now, rolling, stats
from tests.rules.underhive.sector.builders import until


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
