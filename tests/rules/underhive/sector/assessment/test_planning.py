from collections import Counter
from dataclasses import replace

import pytest

from rules.play import Play
from rules.underhive.catalogue import Land
from rules.underhive.records import Fighter, Gang, roster
from rules.underhive.sector import grid, hexes, simulation
from rules.underhive.sector.assessment import planning, suggestions
from rules.underhive.sector.assessment.styles import STANCES, TEMPERAMENTS, Style, style_of
from rules.underhive.sector.assessment.travel import TravelOptions
from rules.underhive.sector.hexes import Hex
from rules.underhive.sector.records import Order, Orders, current_turn, orders_for
from tests.rules.underhive.builders import change, fighter, foe, gang
from tests.rules.underhive.sector.builders import (
    at,
    card,
    force,
    fought,
    no_maglev,
    order,
    own,
    running,
    set_hex,
    set_orders,
    set_turn,
    standing,
)


def plan(game, gang, stance="grow"):
    return suggestions.suggest(game, gang.id, hexes.at_large(game, gang.id), style=STANCES[stance])


@pytest.fixture
def band(game, cats):
    """Two Gangers and a Heavy."""
    return [fighter(game, "Vex"), fighter(game, "Nix"), change(game, fighter(game, "Korr"), role="heavy")]


def test_growing_goes_for_the_richest_known_hex_and_the_heavy_guards_it(game, cats, band):
    change(game, at(game, "E2"), land="archeotech_hoard", scouted_by=(cats.id,))
    vex, nix, korr = band
    assert plan(game, cats) == {
        vex.id: Order("claim", "E2"),
        nix.id: Order("work"),
        korr.id: Order("move", "E2"),
    }


def test_only_the_raid_stance_starts_a_fight(game, cats, dogs, band):
    own(game, dogs, "E2")
    assert plan(game, cats, "raid")[band[2].id].task == "assault"
    assert all(order.task != "assault" for order in plan(game, cats).values())
    assert [order.task for order in plan(game, cats, "hold").values()] == ["work", "work", "stay"]


def test_the_heavy_meets_an_invader(game, cats, band, grub):
    change(game, grub, at="D3")
    assert plan(game, cats, "hold")[band[2].id] == Order("move", "D3")


def test_no_compass_point_is_favoured(game, cats, band):
    for each in game.all(Hex):
        if each.landmark:
            change(game, each, land="", landmark=False)
    (x, y), ways = grid.centre("C3"), Counter()
    for number in range(1, 121):
        change(game, current_turn(game), number=number)
        there = grid.centre(plan(game, cats)[band[0].id].to)
        ways.update(north=there[1] < y, south=there[1] > y, west=there[0] < x, east=there[0] > x)
    assert min(ways.values()) >= 30


@pytest.fixture(scope="module")
def midseason():
    *_, game = simulation.play(simulation.founded(4, 3), 4, 0, 3, at_a_table=True)
    return game


@pytest.mark.parametrize("temperament", TEMPERAMENTS)
def test_a_plan_is_the_same_whatever_the_secrets_of_others(midseason, temperament):
    for ours in [each for each in midseason.all(Gang) if each.boss]:
        other = Play(midseason, midseason.catalogue, midseason.now, midseason.dice)
        for each in list(other.all(Hex)):
            if each.claimable and not each.landmark and ours.id not in each.scouted_by:
                other.put(replace(each, land=("gambling_den", "chem_pit")[each.id % 2], home=False))
        for each in list(other.all(Fighter)):
            if each.gang != ours.id:
                other.put(replace(each, kit=(*each.kit, *["photo_visor"] * 20)))
        for each in list(other.all(Gang)):
            if each != ours:
                other.put(replace(each, credits=9999))
                tasks = {it.id: Order("assault", "C3") for it in hexes.at_large(other, each.id)}
                other.put(replace(orders_for(other, each.id), tasks=tasks))
        assert len(other.all(Orders)) > len(midseason.all(Orders))
        style, fighters = style_of(temperament, "hard"), hexes.at_large(midseason, ours.id)
        first, second = (suggestions.suggest(it, ours.id, fighters, style=style) for it in (midseason, other))
        assert first == second


def test_a_grudge_picks_the_target(game, cats, dogs, band):
    rats = game.put(replace(dogs, id=game.new_id(), name="Rats"))
    game.put(hexes.GangMapState(game.new_id(), rats.id, "O11", 5))
    own(game, dogs, "E2")
    own(game, rats, "A2")
    change(game, current_turn(game), number=2)
    captive, style = fighter(game, "Lost"), style_of("avenger", "hard")
    for captor in (dogs, rats):
        change(game, captive, status="captive", captor=captor.id)
        order = suggestions.suggest(game, cats.id, band, style=style)[band[2].id]
        assert (order.task, at(game, order.to).owner) == ("assault", captor.id)


def decide(game, fighters=None, **style):
    """Return the Wildcats' plan by fighters' names. By default there is no error or expansion."""
    cats = gang(game).id
    planner = planning.Planner(
        game,
        TravelOptions(game, cats),
        fighters or hexes.at_large(game, cats),
        Style(**{"error": 0, "expansion": 0, **style}),
    )
    return {game.named(id): f"{each.task} {each.to}".strip() for id, each in planner.plan().items()}


def pays(game, spot, income, owner=None):
    """Make a hex known to the Wildcats, with this average income, which may end in a half."""
    land = Land(f"pays_{spot}", spot, 0, f"{income - 3.5:.0f}+D6" if income % 1 else str(income))
    game.catalogue = replace(game.catalogue, lands={**game.catalogue.lands, land.key: land})
    set_hex(game, spot, land=land.key, scouted_by=(gang(game).id,), owner=owner and owner.id)


def strong(game, strength, name="Korr", role="heavy", **facts):
    """A fighter who looks exactly this strong."""
    return fighter(game, name, role, xp=strength - 100 - game.catalogue.roles[role].cost, **facts)


def gangers(game, count):
    return [fighter(game, str(number)) for number in range(count)]


def counted(plan):
    return Counter(each.split()[0] for each in plan.values())


@pytest.fixture
def target(game, dogs):
    """It is turn 2. The Sump Dogs hold E2, and seven tenths of their strength of 1,000 would defend it."""
    set_turn(game, number=2)
    no_maglev(game)
    pays(game, "E2", 0, dogs)
    strong(game, 1000, "Grub", of=dogs)


@pytest.mark.parametrize(("spot", "staying"), [("D4", ["Nix"]), ("E6", ["Vex", "Nix", "Kid"])])
def test_one_ganger_keeps_a_free_hex_and_a_whole_party_a_rivals(game, spot, staying):
    fighter(game, "Vex", at=spot)
    fighter(game, "Nix", at=spot)
    fighter(game, "Kid", "juve", at=spot)
    fighter(game, "Home")
    assert [name for name, given in decide(game).items() if given == f"claim {spot}"] == staying


@pytest.mark.parametrize(("strength", "raids"), [(700, True), (699, False)])
def test_a_raid_needs_the_odds_that_the_style_wants(game, target, strength, raids):
    strong(game, strength)
    assert decide(game, odds_wanted=1) == ({"Korr": "assault E2"} if raids else {})


@pytest.mark.parametrize(
    ("turn", "last_battle", "strength", "raids"),
    [
        (3, None, 350, True),
        (3, None, 349, False),
        (2, None, 350, False),
        (3, 1, 350, False),
        (4, 1, 350, True),
    ],
)
def test_a_gang_that_has_not_fought_for_two_turns_takes_odds_of_a_half(
    game, cats, dogs, target, turn, last_battle, strength, raids
):
    strong(game, strength)
    set_turn(game, number=turn)
    fought(game, cats, dogs, cats, turn=last_battle)
    assert bool(decide(game, odds_wanted=1)) == raids


@pytest.mark.parametrize(("strength", "raids"), [(350, True), (349, False)])
def test_a_hundred_credits_of_grudge_halve_the_odds_that_are_wanted(
    game, cats, dogs, target, strength, raids
):
    strong(game, strength)
    fought(game, dogs, cats, dogs)
    assert bool(decide(game, odds_wanted=1, spite=50)) == raids


@pytest.mark.parametrize(("owned", "defence"), [(True, 700 + 300), (False, 1000 + 300)])
def test_those_who_stand_in_a_hex_count_in_full_unless_it_is_their_own(
    game, dogs, rats, target, owned, defence
):
    change(game, roster(game, dogs.id)[0], at="E2")
    strong(game, 300, "Rat", of=rats, at="E2")
    set_hex(game, "E2", owner=dogs.id if owned else None)
    korr = strong(game, defence, at="E2")
    assert decide(game, odds_wanted=1) == {"Korr": "assault E2"}
    change(game, korr, xp=korr.xp - 1)
    assert decide(game, odds_wanted=1) == {"Korr": "move D2"}


@pytest.mark.parametrize(
    ("rats_strength", "spite", "income", "chosen"),
    [
        # At twice the odds, the Rats' A2 scores 2 x (30 + 24). E2 scores 30 + 24 + income, and wins a tie.
        (500, 0, 53, "A2"),
        (500, 0, 54, "E2"),
        # A grudge adds to that.
        (500, 10, 43, "A2"),
        (500, 10, 44, "E2"),
        # Odds of five count as 2.5.
        (200, 0, 80, "A2"),
        (200, 0, 81, "E2"),
    ],
)
def test_a_target_scores_thirty_its_worth_and_any_grudge_times_the_odds(
    game, cats, dogs, rats, target, rats_strength, spite, income, chosen
):
    strong(game, 700, "Vex", "ganger")
    strong(game, rats_strength, "Rat", of=rats)
    fought(game, dogs, cats, None)
    pays(game, "A2", 0, rats)
    pays(game, "E2", income, dogs)
    assert decide(game, odds_wanted=1, spite=spite) == {"Vex": f"assault {chosen}"}


def test_a_party_with_no_ganger_goes_for_the_easier_win_however_rich_the_other_hex(game, dogs, rats, target):
    strong(game, 700)
    strong(game, 500, "Rat", of=rats)
    pays(game, "A2", 0, rats)
    pays(game, "E2", 500, dogs)
    assert decide(game, odds_wanted=1) == {"Korr": "assault A2"}


def test_a_raid_takes_a_few_gangers_and_every_other_fighter_who_can_get_there(game, target):
    gangers(game, 3)
    fighter(game, "Kid", "juve")
    fighter(game, "Far", "juve", at="Q1")
    assert [
        name for name, given in decide(game, odds_wanted=0, raiders=2).items() if given == "assault E2"
    ] == ["0", "1", "Kid"]


@pytest.mark.parametrize(("reckless", "given"), [(False, "move C4"), (True, "assault E2")])
def test_only_a_reckless_gang_raids_with_invaders_at_home(game, target, reckless, given):
    strong(game, 700)
    foe(game, "Skiv", at="C4")
    assert decide(game, odds_wanted=0, reckless=reckless) == {"Korr": given}


@pytest.mark.parametrize(
    "bar",
    [
        lambda game: set_turn(game, number=1),
        lambda game: standing(game, gang(game), status="outlaw"),
        lambda game: force(game, "arbites", "E2"),
        lambda game: order(game, fighter(game, at="E5"), "assault", "E6"),
    ],
    ids=["in turn 1", "by Outlaws", "beside the authorities", "once a fight is ordered"],
)
def test_there_is_no_raid(game, target, bar):
    korr = strong(game, 700)
    bar(game)
    assert decide(game, [korr], odds_wanted=0) == {}


@pytest.mark.parametrize(
    ("spot", "known", "given"),
    [("A2", False, "scout"), ("A2", True, "claim"), ("F2", False, "maglev"), ("C4", True, "move")],
)
def test_two_gangers_and_the_escort_go_for_the_best_prize(game, cats, spot, known, given):
    running(game, card(game, "small", goal="hold"), spot="D4")
    running(game, card(game, goal="hold", credits=200), spot=spot)
    set_hex(game, spot, scouted_by=(cats.id,) * known)
    gangers(game, 3)
    fighter(game, "Kid", "juve")
    assert decide(game, expansion=0.1) == dict.fromkeys(("0", "1", "Kid"), f"{given} {spot}") | {"2": "work"}


def test_a_prize_that_is_out_of_reach_or_has_a_rival_on_it_is_passed_over(game, vex):
    for spot, credits in (("Q13", 300), ("D4", 200), ("A2", 100)):
        running(game, card(game, spot, goal="hold", credits=credits), spot=spot)
    foe(game, at="D4")
    assert decide(game, expansion=0.1) == {"Vex": "scout A2"}


def test_a_fighter_with_no_ganger_beside_her_just_stands_on_the_prize(game):
    running(game, card(game, goal="hold"), spot="A2")
    fighter(game, "Kid", "juve")
    fighter(game, "There", "juve", at="A2")
    assert decide(game, expansion=0.1) == {"Kid": "move A2", "There": "stay"}


def test_the_escort_meets_invaders_instead_of_going_for_a_prize(game, vex):
    running(game, card(game, goal="hold"), spot="A2")
    fighter(game, "Kid", "juve")
    foe(game, at="C4")
    assert decide(game, expansion=0.1) == {"Vex": "scout A2", "Kid": "move C4"}


@pytest.mark.parametrize(("task", "given"), [("assault", "work"), ("maglev", "maglev F2")])
def test_a_prize_is_left_to_those_who_are_assaulting_its_hex(game, vex, task, given):
    running(game, card(game, goal="hold"), spot="F2")
    foe(game, at="F2")
    order(game, fighter(game, "Nix"), task, "F2")
    assert decide(game, [vex], expansion=0.1) == {"Vex": given}


@pytest.mark.parametrize(
    ("count", "style", "given"),
    [
        (6, {"expansion": 0.5}, {"scout": 3, "work": 3}),
        (10, {"expansion": 0.1}, {"scout": 4, "work": 6}),
        (10, {"expansion": 0.5, "most_claims": 1}, {"scout": 1, "work": 6, "rarities": 3}),
        (10, {"expansion": 0}, {"work": 6}),
    ],
)
def test_a_share_of_the_gangers_and_any_with_no_work_go_for_land(game, count, style, given):
    gangers(game, count)
    plan = decide(game, **style)
    assert counted(plan) == given
    assert len({each for each in plan.values() if "scout" in each}) == given.get("scout", 0)


def test_half_as_many_go_for_land_while_there_are_invaders(game):
    gangers(game, 6)
    foe(game, at="C4")
    assert counted(decide(game, expansion=1)) == {"scout": 3, "work": 3}


def test_outlaws_do_not_go_for_land(game, cats):
    gangers(game, 2)
    standing(game, cats, status="outlaw")
    assert counted(decide(game, expansion=1)) == {"work": 2}


@pytest.mark.parametrize(("others", "given"), [(5, {"work": 1}), (6, {}), (7, {})])
def test_a_plan_leaves_room_for_the_work_that_others_have_been_given(game, cats, others, given):
    crew = gangers(game, others + 2)
    set_orders(game, cats, tasks={each.id: Order("work") for each in crew})
    assert counted(decide(game, crew[others:])) == given


def test_a_ganger_who_is_too_far_out_to_work_is_the_first_to_go_for_land(game, vex):
    fighter(game, "Far", at="O11")
    assert {name: given.split()[0] for name, given in decide(game, expansion=0.5).items()} == {
        "Vex": "work",
        "Far": "scout",
    }


def test_a_hex_that_is_held_occupied_or_spoken_for_is_not_gone_for(game, dogs, vex):
    for spot, income in (("A2", 400), ("A3", 300), ("A4", 200), ("E2", 100)):
        pays(game, spot, income)
    set_hex(game, "A2", owner=dogs.id)
    foe(game, at="A3")
    order(game, fighter(game, "Nix"), "claim", "A4")
    assert decide(game, [vex], expansion=1) == {"Vex": "claim E2"}


@pytest.mark.parametrize(("income", "chosen"), [(118.5, "A2"), (119.5, "H2")])
def test_a_hex_that_is_a_maglev_ride_away_loses_fifteen(game, vex, income, chosen):
    pays(game, "A2", 100)  # and 4 for its side on the gang's land
    pays(game, "H2", income)
    assert decide(game, expansion=1) == {"Vex": f"claim {chosen}"}


@pytest.mark.parametrize(
    ("odds_wanted", "income", "chosen"), [(1, 103.5, "D4"), (1, 104.5, "B4"), (None, 100.5, "B4")]
)
def test_to_a_gang_that_raids_a_hex_loses_four_a_step_from_the_nearest_rival(
    game, rats, vex, odds_wanted, income, chosen
):
    force(game, "arbites", "A5")
    pays(game, "D4", 100)
    pays(game, "B4", income)
    assert decide(game, expansion=1, odds_wanted=odds_wanted) == {"Vex": f"claim {chosen}"}


def test_a_gang_with_no_rival_left_goes_for_the_richest_hex(game, dogs, vex):
    standing(game, dogs, status="fled")
    pays(game, "D4", 100)
    pays(game, "B4", 101)
    assert decide(game, expansion=1, odds_wanted=1) == {"Vex": "claim B4"}


@pytest.mark.parametrize(("lead", "ever_chosen"), [(5, {"claim B4", "claim D4"}), (10, {"claim D4"})])
def test_judgement_is_off_by_less_than_the_styles_error(game, vex, lead, ever_chosen):
    no_maglev(game)
    pays(game, "D4", 100 + lead)
    pays(game, "B4", 100)
    assert {
        set_turn(game, number=number) and decide(game, expansion=1, error=10)["Vex"]
        for number in range(1, 41)
    } == ever_chosen


@pytest.mark.parametrize(("expansion", "given"), [(0.1, {"Kid": "maglev H2"}), (0, {})])
def test_in_a_growing_gang_the_escort_guards_the_best_claim_that_starts_no_fight(
    game, dogs, expansion, given
):
    for spot, income, owner in (("A2", 10, None), ("H2", 50, None), ("E2", 90, dogs)):
        pays(game, spot, income, owner)
        order(game, fighter(game, spot), "claim", spot)
    assert decide(game, [fighter(game, "Kid", "juve")], expansion=expansion) == given


@pytest.mark.parametrize(("spot", "given"), [("E4", "move D3"), ("N2", "maglev D2"), ("Q13", "move Q12")])
def test_a_fighter_with_nothing_to_do_heads_home_by_a_way_that_starts_no_fight(game, dogs, spot, given):
    own(game, dogs, "P12")
    own(game, dogs, "P13")
    fighter(game, "Kid", "juve", at=spot)
    assert decide(game) == {"Kid": given}


def test_a_ganger_who_is_too_far_out_to_work_heads_home(game):
    no_maglev(game)
    fighter(game, at="F2")
    assert decide(game) == {"Vex": "move E2"}


def test_a_raid_on_a_free_hex_is_drawn_by_a_grudge_against_those_who_stand_in_it(game, cats, dogs, target):
    set_hex(game, "E2", owner=None)
    change(game, roster(game, dogs.id)[0], at="E2")
    strong(game, 500)
    fought(game, dogs, cats, dogs)
    assert decide(game, odds_wanted=1, spite=50) == {"Korr": "assault E2"}
