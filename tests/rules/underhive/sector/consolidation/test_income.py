import pytest

from rules.errors import Refusal
from rules.underhive import territory
from rules.underhive.battle.state.records import Battle
from rules.underhive.records import roster
from rules.underhive.sector import hexes
from rules.underhive.sector.assessment import conditions
from rules.underhive.sector.consolidation import income
from rules.underhive.sector.records import Report, orders_for, orders_of
from tests.rules.underhive.builders import change, fighter, foe, now, rolling, told
from tests.rules.underhive.sector.builders import (
    at,
    card,
    crowd_the_roster,
    order,
    own,
    running,
    standing,
    until,
)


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


# Classic Necromunda's table: the lowest and highest income of each row, and the profit for each size of gang.


UPKEEP = """
      0  29    15  10   5   0   0   0   0
     30  49    25  20  15   5   0   0   0
     50  79    35  30  25  15   5   0   0
     80 119    50  45  40  30  20   5   0
    120 169    65  60  55  45  35  15   0
    170 229    85  80  75  65  55  35  15
    230 299   105 100  95  85  75  55  35
    300 379   120 115 110 100  90  65  45
    380 459   135 130 125 115 105  80  55
    460 559   145 140 135 125 115  90  65
    560 999   155 150 145 135 125 100  70
"""


SIZES = (1, 3), (4, 6), (7, 9), (10, 12), (13, 15), (16, 18), (19, 40)


def test_every_cell_of_the_upkeep_table_at_both_its_edges():
    for row in UPKEEP.strip().splitlines():
        low, high, *cells = map(int, row.split())
        for sizes, cell in zip(SIZES, cells, strict=True):
            for earned in (low, high):
                assert [income.profit(earned, size) for size in sizes] == [min(earned, cell)] * 2
    assert income.profit(-40, 5) == -40


def test_the_giant_killer_bonus_at_the_edges_of_each_band():
    gaps, credits = (
        (1, 50, 100, 150, 200, 250, 500, 750, 1000, 1500),
        (5, 10, 15, 20, 25, 50, 100, 150, 200, 250),
    )
    assert tuple(income.GIANT_KILLER[gap] for gap in gaps) == credits
    assert tuple(income.GIANT_KILLER[gap - 1] for gap in gaps) == (0, *credits[:-1])


@pytest.mark.parametrize(
    ("land", "skills", "faces", "credits", "injuries"),
    [
        ("chem_pit", (), (6, 6), 0, ["horrible_scars"]),
        ("chem_pit", (), (6, 5), 11, []),
        ("spore_cave", (), (1, 1), 20, ["spore_sickness"]),
        ("spore_cave", (), (1, 2), 30, []),
        ("gambling_den", (), (3, 3), -60, []),
        ("gambling_den", ["fixer"], (5, 5, 1, 2), 30, []),
        ("gambling_den", ["fixer"], (3, 4), 70, []),
        ("holestead", ["fixer"], (3, 1), 10, []),
        ("holestead", ["fixer"], (4,), 40, []),
        ("mine_workings", (), (2,), 30, []),
    ],
)
def test_what_a_territory_brings_in(game, cats, land, skills, faces, credits, injuries):
    worker, _ = fighter(game, skills=skills), foe(game, status="captive", captor=cats.id)
    with rolling(game, *faces):
        assert income.work(game, worker, own(game, cats, "C4", land)) == credits
    assert [each.kind for each in now(game, worker).injuries] == injuries


@pytest.mark.parametrize(("credits", "hungry", "left"), [(0, 2, 1), (2, 1, 0), (9, 0, 4)])
def test_outlaws_forage_and_pay_three_credits_a_head(game, cats, vex, credits, hungry, left):
    others = fighter(game, "Nix", injuries=(income.STARVING,)), fighter(game, "Zed")
    standing(game, change(game, cats, credits=credits), status="outlaw")
    order(game, vex, "forage")
    with rolling(game, 4):
        income.collect(game, orders_of(game, cats.id), 1, {})
    starving = [income.STARVING in now(game, each).injuries for each in (vex, *others)]
    assert (now(game, cats).credits, starving) == (left, [False] * (3 - hungry) + [True] * hungry)


def test_a_boom_adds_a_quarter(game, cats, vex):
    own(game, cats, "C4", "holestead")
    order(game, vex, "work")
    conditions.declare(game, "boom", None)
    with rolling(game, 4):
        income.collect(game, orders_of(game, cats.id), 1, {})
    assert orders_of(game, cats.id).report.extras == {"conditions": 10}


def collect(game, who, *faces):
    with rolling(game, *faces):
        income.collect(game, orders_for(game, who.id), 1, hexes.crowd(game))
    return orders_of(game, who.id).report


def test_a_gang_with_nobody_left_is_in_the_first_column():
    assert income.profit(100, 0) == 50


def test_the_report_has_each_worker_those_who_were_idle_and_the_hexes_that_were_occupied(game, cats, vex):
    hurt, resting = fighter(game, "Hurt", out_in_turn=1), fighter(game, "Resting")
    order(game, [vex, hurt], "work")
    order(game, resting, "stay")
    own(game, change(game, cats, credits=5), "B3", "holestead")
    foe(game, at="C4")
    assert collect(game, cats, 4) == Report(
        ((vex.id, "holestead", 40),), 40, {}, (hurt.id,), ("C4",), mouths=3, profit=25, credits=30
    )
    assert told(game, income.Worked) == [income.Worked(vex.id, "holestead", 40)]


def test_a_territory_is_as_rich_as_the_dice_that_its_owner_risks(game, cats):
    for spot, land, dice in (
        ("B2", "junction", 0),
        ("C4", "archeotech_hoard", 5),
        ("D2", "sector_tunnels", 0),
    ):
        own(game, cats, spot, land, dice=dice)
    assert [each.spot for each in income.richest_first(game, cats.id)[:3]] == ["C4", "B2", "D2"]


@pytest.mark.parametrize(
    ("land", "faces", "credits"),
    [
        ("spore_cave", (2, 4, 6, 5), 110),
        ("spore_cave", (4, 4), 80),
        ("spore_cave", (6, 1), 70),
        ("slag", (), 15),
    ],
)
def test_a_fixer_rolls_again_only_below_the_average(game, cats, land, faces, credits):
    with rolling(game, *faces):
        assert income.work(game, fighter(game, skills=["fixer"]), own(game, cats, "C4", land)) == credits


def test_extra_dice_spoil_nothing_in_a_territory_that_cannot_be_spoiled(game, cats, vex):
    with rolling(game, 2, 2):
        income.work(game, vex, own(game, cats, "C4", "holestead", dice=2))
    assert at(game, "C4").land == "holestead"


def test_green_hivers_that_were_never_asked_lead_to_an_archeotech_hoard(game, cats):
    own(game, cats, "C4", "green_hivers")
    collect(game, cats)
    assert at(game, "C4").land == "archeotech_hoard"


@pytest.mark.parametrize(
    ("percent", "faces", "extras"), [(-60, (6, 5), {"conditions": -110}), (50, (3, 3), {})]
)
def test_conditions_take_at_most_everything_and_leave_a_loss_alone(game, cats, vex, percent, faces, extras):
    for key in ("one", "other"):
        running(game, card(game, key, income_percent=percent))
    own(game, cats, "C4", "gambling_den")
    order(game, vex, "work")
    assert collect(game, cats, *faces).extras == extras
    assert [(each.what, each.credits) for each in told(game, income.Earned)] == list(extras.items())


@pytest.mark.parametrize(("credits", "left"), [(100, 40), (20, 0)])
def test_a_loss_comes_out_of_the_gangs_credits_as_far_as_they_go(game, cats, vex, credits, left):
    own(game, change(game, cats, credits=credits), "C4", "gambling_den")
    order(game, vex, "work")
    assert (collect(game, cats, 3, 3).profit, now(game, cats).credits) == (left - credits, left)


def test_outlaws_who_have_lost_more_than_they_had_all_go_hungry(game, cats, vex):
    own(game, cats, "C4", "gambling_den")
    order(game, vex, "work")
    standing(game, cats, status="outlaw")
    collect(game, cats, 3, 3)
    assert told(game, income.WentHungry) == [income.WentHungry((vex.id,))]
    assert now(game, vex).injuries == (income.STARVING,)


@pytest.mark.parametrize(
    ("fighters", "face", "joins"), [(0, 5, False), (0, 6, True), (199, 6, True), (200, 6, False)]
)
def test_a_settlement_gives_a_juve_on_a_six_to_a_gang_with_room(game, cats, fighters, face, joins):
    crowd_the_roster(game, fighters)
    own(game, cats, "C4", "settlement")
    collect(game, cats, face)
    assert len(roster(game, cats.id)) == fighters + joins
    assert told(game, income.NobodyCame) == ([] if joins else [income.NobodyCame("settlement")])


def test_a_settlement_with_a_rival_in_it_gives_no_juve(game, cats):
    own(game, cats, "C4", "settlement")
    foe(game, at="C4")
    collect(game, cats)
    assert told(game, income.NobodyCame) == []
