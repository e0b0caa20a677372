import pytest

from rules.errors import Refusal
from rules.underhive import territory
from rules.underhive.battle.state.records import Battle
from rules.underhive.records import roster
from rules.underhive.sector.assessment import conditions
from rules.underhive.sector.consolidation import income
from rules.underhive.sector.records import orders_of
from tests.rules.underhive.builders import change, fighter, foe, rolling
from tests.rules.underhive.sector.builders import at, order, own, until


def books(game, who):
    until(game, "consolidation")
    return orders_of(game, who.id).report


def test_a_territory_with_a_rival_in_it_pays_nothing(game, cats, vex):
    own(game, cats, "C4", "water_still")
    foe(game, at="C4")
    order(game, vex, "work")
    assert books(game, cats).lines == ((vex.id, "slag", 15),)


def test_an_annexed_hex_first_pays_in_the_next_turn(game, cats, vex):
    change(game, at(game, "D4"), land="junction")
    fighter(game, "Nix", at="D4")
    worked = []
    for _ in range(3):
        order(game, vex, "work")
        worked.append(books(game, cats).lines[0][1])
        until(game, "assessment")
    assert worked == ["slag", "slag", "junction"]


@pytest.mark.parametrize(("faces", "joins"), [((5,), False), ((6, 4), False), ((6, 5), True)])
def test_the_home_settlement_gives_a_juve_on_a_six_and_then_a_five(game, cats, vex, faces, joins):
    own(game, cats, "C4", "settlement", home=True)
    order(game, vex, "stay")
    with rolling(game, *faces):
        income.collect(game, orders_of(game, cats.id), 1, {})
    assert len(roster(game, cats.id)) == 1 + joins


@pytest.mark.parametrize(
    ("land", "faces", "left"),
    [
        ("archeotech_hoard", (4, 4), "archeotech_hoard"),
        ("archeotech_hoard", (1, 2, 3, 4, 5, 6), "archeotech_hoard"),
        ("archeotech_hoard", (4, 4, 1), "old_ruins"),
        ("sector_tunnels", (4, 4, 1), "sector_tunnels"),
        ("sector_tunnels", (4, 4, 4, 1), "slag"),
    ],
)
def test_extra_dice_always_pay_but_may_spoil_the_territory(game, cats, vex, land, faces, left):
    territory.risk_dice(game, own(game, cats, "C4", land), len(faces))
    with rolling(game, *faces):
        assert income.work(game, vex, at(game, "C4")) == 10 * sum(faces)
    assert at(game, "C4").land == left


@pytest.mark.parametrize(
    ("gap", "bonus", "profit"),
    [(-5, 0, 15), (1, 5, 15), (50, 10, 15), (249, 25, 25), (250, 50, 35), (999, 150, 65), (1500, 250, 105)],
)
def test_the_giant_killer_bonus_is_added_before_upkeep(game, cats, dogs, vex, gap, bonus, profit):
    ratings = {cats.id: 1000, dogs.id: 1000 + gap}
    game.put(Battle(game.new_id(), "", (cats.id, dogs.id), 1, ratings=ratings, over=True, winner=cats.id))
    order(game, vex, "work")
    report = books(game, cats)
    assert (report.income, report.credits) == (15 + bonus, profit)


@pytest.mark.parametrize(("went_out", "workers"), [(1, 0), (0, 1)])
def test_a_ganger_who_went_out_in_this_turn_earns_nothing(game, cats, vex, went_out, workers):
    order(game, vex, "work")
    change(game, vex, out_in_turn=went_out)
    assert len(books(game, cats).lines) == workers


def test_vermin_eat_a_quarter_of_one_gangs_takings(game, cats, dogs, vex, grub):
    conditions.declare(game, "vermin", cats.id)
    order(game, vex, "work")
    order(game, grub, "work")
    assert (books(game, cats).income, orders_of(game, dogs.id).report.income) == (12, 15)


def test_green_hivers_lead_where_their_owner_says(game, cats):
    territory.follow_guides(game, own(game, cats, "C4", "green_hivers"), "workshop")
    assert at(game, "C4").land == "workshop"
    with pytest.raises(Refusal):
        territory.follow_guides(game, own(game, cats, "C4", "green_hivers"), "junction")
