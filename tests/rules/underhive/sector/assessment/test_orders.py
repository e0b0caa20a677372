import pytest

from rules.errors import Refusal
from rules.underhive import territory
from rules.underhive.records import roster
from rules.underhive.sector import hexes, turns
from rules.underhive.sector.assessment import orders
from rules.underhive.sector.assessment.travel import TravelOptions
from rules.underhive.sector.land import gang_positions
from rules.underhive.sector.records import JOURNEYS, Order, orders_of
from tests.rules.underhive.builders import change, fighter, gang, member, new_game
from tests.rules.underhive.sector.builders import (
    clashes,
    configure,
    force,
    npc,
    order,
    own,
    recorded,
    refused,
    standing,
    tasks,
    until,
    where,
)


def test_others_may_go_along_with_a_scout(game, vex):
    kid = fighter(game, "Kid", "juve")
    order(game, [vex, kid], "scout", "D4")
    until(game, "movement")
    assert where(game, kid) == "D4"


def test_a_second_confrontation_is_refused_when_it_is_ordered(game, vex, grub):
    change(game, vex, at="E5")
    nix = fighter(game, "Nix", at="E5")
    order(game, vex, "assault", "E6")
    order(game, nix, "assault", "E6")
    with pytest.raises(Refusal, match="one confrontation a turn"):
        order(game, nix, "move", "F5")


def test_going_on_with_an_occupation_is_not_the_turns_action(game, vex, grub):
    change(game, vex, at="E6")
    order(game, vex, "assault", "E6")
    order(game, fighter(game, "Nix", at="E5"), "assault", "F5")
    until(game, "movement")
    assert [spot for spot, _, _ in clashes(game)] == ["E6", "F5"]


ERRANDS = ["rarities", "recruit"]


def test_which_orders_are_open_to_whom(game, cats):
    def open_to(who):
        return orders.open_tasks(game, who.id)

    assert open_to(cats) == ["work", *JOURNEYS, *ERRANDS, "stay"]
    assert open_to(gang(game, "Unplaced", "outlanders")) == ["work", *ERRANDS, "forage", "stay"]
    assert open_to(npc(game, "A1")) == [*JOURNEYS, "stay"]
    assert open_to(force(game, "arbites", "A2")) == ["move", "maglev", "assault", "stay"]
    standing(game, cats, status="outlaw")
    assert "forage" in open_to(cats)


def test_the_gm_is_told_how_to_put_her_gang_on_the_map(game):
    assert [
        "/sector move" in orders.barred(game, each.id, "move") for each in (npc(game, ""), gang(game, "Late"))
    ] == [True, False]


@pytest.mark.parametrize(
    ("facts", "task", "to", "reason"),
    [
        ({"bail": 1}, "stay", "", "isn't at large"),
        ({"status": "lost"}, "stay", "", "isn't at large"),
        ({}, "forage", "", "Only Outlaws"),
        ({}, "explore", "", "found by scouting"),
        ({}, "work", "C4", "takes no hex"),
        ({}, "move", "", "needs a hex"),
        ({}, "claim", "C4", "own already"),
        ({"role": "heavy"}, "work", "", "Only a Ganger can work"),
        ({"role": "heavy"}, "rarities", "", "is neither"),
    ],
)
def test_an_order_that_cannot_be_followed_is_refused(game, cats, vex, facts, task, to, reason):
    change(game, vex, **facts)
    refused(reason, orders.give, game, cats, {vex.id: Order(task, to)})


def test_a_gang_orders_only_its_own_and_only_while_it_is_in_the_sector(game, cats, grub):
    refused("isn't at large in Wildcats", orders.give, game, cats, {grub.id: Order("stay")})
    standing(game, cats, status="fled")
    refused("has fled", orders.give, game, cats, {})


def test_a_players_own_character_seeks_rarities_and_anyone_recruits_from_anywhere(game, cats):
    order(game, fighter(game, "Boss", "leader", character=True), "rarities")
    order(game, fighter(game, "Kid", "juve", at="Q13"), "recruit")
    assert tasks(game, cats) == ["rarities", "recruit"]


def test_with_no_map_anyone_seeks_rarities_and_a_ganger_explores_or_works():
    game = new_game()
    turns.advance(game, by=None)
    territory.gain(game, gang(game).id, "slag")
    kid = fighter(game, "Kid", "juve")
    refused("Only a Ganger can explore", order, game, kid, "explore")
    for who, task in ((kid, "rarities"), (fighter(game), "explore"), (fighter(game, "Nix"), "work")):
        order(game, who, task)
    assert tasks(game, gang(game)) == ["explore", "rarities", "work"]


@pytest.mark.parametrize(("more", "room"), [(0, 6), (5, 10)])
def test_there_is_work_for_one_ganger_a_territory_and_at_most_ten(game, cats, vex, more, room):
    for row in range(more):
        own(game, cats, f"Q{row + 1}")
    order(game, [fighter(game, str(number)) for number in range(room)], "work")
    refused(f"has work for {room}:", order, game, vex, "work")


def test_a_gang_that_has_lost_land_since_it_sent_workers_can_still_give_other_orders(game, cats, crew):
    order(game, crew[1:], "work")
    gang_positions.give_up(game, hexes.territories(game, cats.id)[1:])
    order(game, crew[0], "stay")
    assert tasks(game, cats) == ["stay"] + ["work"] * 4


@pytest.mark.parametrize(("setting", "private"), [("sealed", True), ("open", False)])
def test_sealed_orders_and_their_note_are_told_only_to_the_gang(game, cats, vex, setting, private):
    configure(game, orders=setting)
    orders.give(game, cats, {vex.id: Order("work")}, "Quietly")
    order(game, vex, "stay")
    first, second = recorded(game, orders.OrdersGiven)
    assert (first.event, first.words, second.words) == (
        orders.OrdersGiven(cats.id, {vex.id: Order("work")}),
        "Quietly",
        "",
    )
    assert (first.audience, orders_of(game, cats.id).note) == ((cats.id,) if private else None, "Quietly")


def test_only_a_real_change_goes_to_the_back_of_the_order_of_play(game, cats, vex):
    stamps = []
    for given in ({}, {vex.id: Order("work")}, {vex.id: Order("work")}, {vex.id: Order("stay")}):
        orders.give(game, cats, given)
        stamps.append(orders_of(game, cats.id).stamp)
    assert 0 < stamps[0] < stamps[1] == stamps[2] < stamps[3]


def test_an_order_is_firm_if_it_comes_from_her_own_player_and_not_the_boss(game, cats, vex):
    nix = fighter(game, "Nix", player=member(game).id)
    both = {vex.id: Order("work"), nix.id: Order("work")}
    for given, by, firm in (
        (both, nix.player, (nix.id,)),
        ({vex.id: Order("stay")}, cats.boss, (nix.id,)),
        (both, cats.boss, ()),
    ):
        orders.give(game, cats, given, by=by)
        assert orders_of(game, cats.id).firm == firm


def test_the_refusal_of_a_second_confrontation_names_both_hexes(game):
    order(game, fighter(game, at="E5"), "assault", "E6")
    refused("one in E6 and another in F5", order, game, fighter(game, "Nix", at="E5"), "assault", "F5")


def offered(game, who, task):
    return {each.spot for each in orders.destinations(game, TravelOptions(game, who.gang), [who], task)}


def test_once_a_fight_is_ordered_no_other_is_offered_but_to_the_one_who_starts_it(game):
    vex, nix = fighter(game, at="E5"), fighter(game, "Nix", at="E5")
    assert offered(game, nix, "assault") == {"E6", "F5"}
    order(game, vex, "assault", "E6")
    assert (offered(game, nix, "assault"), offered(game, vex, "assault")) == ({"E6"}, {"E6", "F5"})
    assert offered(game, nix, "move") == {"E4", "F4", "E6", "D5", "D4"}


def test_an_escort_is_offered_only_the_hexes_that_will_have_a_ganger(game, vex):
    kid, _ = fighter(game, "Kid", "juve"), fighter(game, "Nix", at="C5")
    order(game, vex, "scout", "D4")
    assert offered(game, kid, "claim") == {"C5", "D4"}
    assert {"A2", "D4"} <= offered(game, kid, "move") & offered(game, vex, "claim")


def test_a_force_is_offered_nothing_to_claim(game):
    [trooper] = roster(game, force(game, "arbites", "A9").id)
    assert offered(game, trooper, "claim") == set()


def test_scouting_and_claiming_need_a_ganger_in_the_party(game, vex):
    kid = fighter(game, "Kid", "juve")
    refused("Only a Ganger can claim", order, game, kid, "claim", "D4")
    order(game, [vex, kid], "claim", "D4")
