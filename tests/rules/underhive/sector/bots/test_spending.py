import pytest

from rules.underhive.records import Offer, roster
from rules.underhive.sector import hexes
from rules.underhive.sector.assessment.styles import Style
from rules.underhive.sector.bots import spending
from tests.rules.underhive.builders import change, fighter, foe, gang, now, rolling
from tests.rules.underhive.sector.builders import set_orders, set_turn, standing


def spend(game, credits, **style):
    """Give the Wildcats some credits to spend, and return what is left."""
    cats = change(game, gang(game), credits=credits)
    spending.spend(game, cats.id, Style(**{"full_strength": 0, "buys_upgrades": False, **style}))
    return now(game, cats).credits


def line_up(game):
    return [(each.role, *(key for key in each.kit if key != "knife")) for each in roster(game, gang(game).id)]


@pytest.mark.parametrize(("credits", "hired"), [(69, 0), (70, 1), (140, 2), (500, 2)])
def test_a_bot_hires_gangers_with_autoguns_up_to_its_full_strength(game, credits, hired):
    assert spend(game, credits, full_strength=2) == credits - 70 * hired
    assert line_up(game) == [("ganger", "autogun")] * hired


@pytest.mark.parametrize(
    ("roles", "hires"),
    [(["ganger"] * 5, True), (["ganger"] * 4 + ["juve"], False), (["ganger"] * 5 + ["heavy"], False)],
)
def test_a_bot_with_five_gangers_and_no_heavy_hires_one(game, roles, hires):
    for number, role in enumerate(roles):
        fighter(game, str(number), role)
    spend(game, 180)
    assert line_up(game)[len(roles) :] == [("heavy", "heavy_stubber")] * hires


def test_a_bot_that_cannot_hire_keeps_its_credits(game, cats):
    set_orders(game, cats)
    set_turn(game, phase="action")
    assert spend(game, 500, full_strength=2) == 500


def test_upgrades_are_a_long_gun_for_whoever_has_none_and_then_any_armour_on_offer(game, cats):
    fighter(game)
    fighter(game, "Nix", kit=["lasgun"])
    fighter(game, "Kid", "juve")
    for item in ("mesh", "skull_chip"):
        game.put(Offer(game.new_id(), cats.id, item, 20))
    assert spend(game, 100) == 100
    assert spend(game, 20, buys_upgrades=True) == 0
    assert line_up(game) == [("ganger", "autogun"), ("ganger", "lasgun"), ("juve",)]
    assert spend(game, 100, buys_upgrades=True) == 80
    assert "mesh" in line_up(game)[0]


def test_a_bot_sells_its_captives_to_the_guilders_and_then_its_stash(game, cats):
    grub = foe(game, kit=["sword"], status="captive", captor=cats.id)
    with rolling(game, 4):
        assert spend(game, 0) == 4 * 5 + 10 // 2
    assert (now(game, grub).on_roster, now(game, cats).stash) == (False, ())


def test_a_bot_posts_bail(game):
    kid = fighter(game, "Kid", "juve", bail=3)
    assert (spend(game, 5), now(game, kid).bail) == (2, 0)


@pytest.mark.parametrize(("credits", "outlaw", "fighters"), [(99, True, 1), (170, False, 2)])
def test_an_outlawed_bot_buys_a_pardon_before_it_trades(game, cats, credits, outlaw, fighters):
    fighter(game, xp=950)
    standing(game, cats, status="outlaw")
    spend(game, credits, full_strength=5)
    assert (hexes.is_outlaw(game, cats.id), len(line_up(game))) == (outlaw, fighters)
