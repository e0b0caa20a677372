"""The tables and prices of docs/rules/sector.md. The upkeep table is classic Necromunda's."""

import pytest

from rules import choices
from rules.errors import Refusal
from rules.underhive.records import Injury, roster
from rules.underhive.sector.assessment import conditions
from rules.underhive.sector.consolidation import deals, errands, income, markets
from rules.underhive.sector.records import orders_of
from tests.rules.underhive.battle.maps import loaded
from tests.rules.underhive.builders import answer, change, fighter, foe, gang, new_game, now, rolling, told
from tests.rules.underhive.sector.builders import order, own, standing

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


def test_conditions_are_rolled_and_lifted(game, cats, dogs):
    with rolling(game, 1, 6):
        conditions.declare(game, None, None)
        conditions.declare(game, None, cats.id)
    conditions.declare(game, "caravan", dogs.id)
    conditions.declare(game, "power_cut", None, lifted=True)
    found = [
        (it.name, it.income_percent, it.offers)
        for each in (cats, dogs)
        for it in conditions.upon(game, each.id)
    ]
    assert found == [("Vermin", -25, 0), ("Guild caravan", 0, 2)]
    with pytest.raises(Refusal, match="not in force"):
        conditions.declare(game, "power_cut", None, lifted=True)


def test_an_ash_wastes_gang_ignores_only_the_treacherous_conditions(game):
    for key in conditions.KINDS:
        conditions.declare(game, key, None)
    hardy = next(key for key, house in game.catalogue.houses.items() if house.hardy)
    felt = conditions.upon(game, gang(game, "Nomads", hardy).id)
    found = [(it.name, it.stops_maglev, it.pins, it.express, it.price_percent) for it in felt]
    assert found == [("Power cut", 1, 0, 0, 0), ("Boom", 0, 0, 0, 0), ("Guild caravan", 0, 0, 0, 0)]


def test_a_quake_pins_on_one_to_three(game, vex, grub):
    conditions.declare(game, "quake", None)
    with rolling(game, 3, 4):
        conditions.expose(game, [vex, grub])
    assert [now(game, each).body.marks for each in (vex, grub)] == [("pinned",), ()]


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


def test_a_gift_is_of_something_and_to_another_gang(game, cats, dogs):
    cats = change(game, cats, credits=5, stash=("sword",))
    for taker, credits in ((cats, 1), (dogs, 0)):
        with pytest.raises(Refusal, match="Name an"):
            deals.gift(game, cats, taker, None, credits)
    deals.gift(game, cats, dogs, None, 1)
    deals.gift(game, now(game, cats), now(game, dogs), game.catalogue.items["sword"], 0)
    found = [(now(game, each).credits, now(game, each).stash) for each in (cats, dogs)]
    assert found == [(4, ()), (dogs.credits + 1, ("sword",))]


@pytest.mark.parametrize(("word", "status", "left"), [("yes", "active", 0), ("no", "captive", 20)])
def test_a_ransom_and_an_exchange_need_the_other_boss(game, cats, dogs, word, status, left):
    cats = change(game, cats, credits=20)
    vex, grub = fighter(game, status="captive", captor=dogs.id), foe(game, status="captive", captor=cats.id)
    with pytest.raises(Refusal, match="ransom"):
        deals.propose(game, cats, vex, 21)
    deals.propose(game, dogs, vex, 500)
    deals.propose(game, cats, vex, 20, grub)
    [choice] = choices.pending(game, vex)
    assert choice.owner == dogs.boss
    choices.answer(game, choice, word)
    assert (now(game, vex).status, now(game, grub).status, now(game, cats).credits) == (status, status, left)


def test_the_guilders_pay_five_times_a_die_and_her_gang_has_a_turn_to_get_her_back(game, cats):
    grub = foe(game, status="captive", captor=cats.id, kit=["lasgun"], out_in_turn=0)
    with pytest.raises(Refusal, match="until the Consolidation of turn 1"):
        deals.sell(game, cats, grub, at_market=False)
    grub = change(game, grub, out_in_turn=None)
    with pytest.raises(Refusal, match="No Slave Market"):
        deals.sell(game, cats, grub, at_market=True)
    with rolling(game, 4):
        deals.sell(game, cats, grub, at_market=False)
    assert told(game, deals.CaptiveSold) == [deals.CaptiveSold(grub.id, cats.id, 20, None, 0)]
    assert (now(game, cats).credits - cats.credits, "lasgun" in now(game, cats).stash) == (20, True)


@pytest.mark.parametrize(
    ("role", "face", "joins"),
    [
        ("juve", 3, []),
        ("juve", 4, ["juve"]),
        ("juve", 6, ["juve"]),
        ("ganger", 3, ["juve"]),
        ("ganger", 6, ["ganger"]),
    ],
)
def test_recruiting_is_at_plus_one_for_a_ganger(role, face, joins):
    game = new_game()
    vex = fighter(game, role=role)
    with loaded(game, 1, Recruiting=face):
        errands.recruit(game, vex)
    assert [each.role for each in roster(game, vex.gang)[1:]] == joins


@pytest.mark.parametrize(
    ("faces", "trouble", "lost"),
    [
        ((2,), "", ""),
        ((1, 4, 3), "shakedown", "15"),
        ((1, 5, 1), "robbed", "lasgun"),
        ((1, 6), "bad air", ""),
    ],
)
def test_one_approved_errand_in_six_goes_wrong(faces, trouble, lost):
    game = new_game()
    vex = fighter(game, kit=["lasgun"], of=gang(game, credits=50))
    errands.request(game, vex, "explore", None, approved=False)
    answer(game, "yes", 3, *faces)
    assert told(game, errands.Complicated) == [errands.Complicated(vex.id, trouble, lost)]
    vex = now(game, vex)
    found = gang(game).credits == 35, "lasgun" not in vex.kit, vex.body.flesh_wounds
    assert found == (trouble == "shakedown", trouble == "robbed", trouble == "bad air")
