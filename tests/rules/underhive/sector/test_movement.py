import pytest

from rules.errors import Refusal
from rules.underhive.records import roster
from rules.underhive.sector import movement
from rules.underhive.sector.assessment import away, conditions
from rules.underhive.sector.deck import drawing
from rules.underhive.sector.land import control, scouting
from rules.underhive.sector.maps import map_edits
from rules.underhive.sector.records import Confrontation, Order, Terms, orders_of
from tests.rules.underhive.builders import change, fighter, foe, gang, rolling, told
from tests.rules.underhive.sector.builders import (
    at,
    card,
    clash,
    clashes,
    force,
    make_bot,
    npc,
    order,
    recorded,
    running,
    seat,
    set_orders,
    standing,
    tasks,
    until,
    where,
)


def test_a_power_cut_stops_orders_that_were_given_before_it(game, vex):
    order(game, vex, "maglev", "N2")
    conditions.declare(game, "power_cut", None)
    until(game, "movement")
    assert where(game, vex) == "C3"
    assert told(game, movement.TurnedBack) == [movement.TurnedBack(vex.gang, (vex.id,))]


def test_no_move_takes_effect_before_assessment_closes(game, vex):
    order(game, vex, "move", "D4")
    assert where(game, vex) == "C3"
    until(game, "movement")
    assert where(game, vex) == "D4"
    with pytest.raises(Refusal, match="closed"):
        order(game, vex, "stay")


def test_a_hex_is_rolled_once_and_for_all_and_only_its_scouts_learn_it(game, cats, dogs, vex):
    order(game, vex, "scout", "D4")
    with rolling(game, 5, 3):
        until(game, "movement")
    assert [
        (each.event, each.audience) for each in game.events if isinstance(each.event, scouting.Scouted)
    ] == [(scouting.Scouted(cats.id, "D4", "drinking_hole"), (cats.id,))]
    with rolling(game):
        assert scouting.reveal(game, dogs.id, at(game, "D4")).land == "drinking_hole"


def test_other_fighters_reveal_and_claim_nothing(game):
    boss = fighter(game, "Boss", "leader")
    with pytest.raises(Refusal, match="Only a Ganger can scout"):
        order(game, boss, "scout", "D4")
    order(game, boss, "move", "D4")
    for _ in range(3):
        until(game, "assessment")
    assert (at(game, "D4").land, at(game, "D4").owner) == ("", None)


@pytest.mark.parametrize("changes_her_mind", [False, True])
def test_of_two_gangs_entering_a_hex_the_earlier_defends(game, vex, grub, changes_her_mind):
    change(game, grub, at="E5")
    order(game, vex, "move", "D4")
    order(game, grub, "move", "D4")
    if changes_her_mind:
        order(game, vex, "scout", "D4")
    until(game, "movement")
    sides = ("Wildcats", "Sump Dogs") if changes_her_mind else ("Sump Dogs", "Wildcats")
    assert clashes(game) == [("D4", *sides)]


def test_entering_a_rivals_land_is_a_confrontation_unless_invited(game, cats, dogs, vex, grub):
    change(game, vex, at="E5")
    control.invite(game, dogs, cats, welcome=True)
    order(game, vex, "move", "E6")
    until(game, "movement")
    assert clashes(game) == []
    until(game, "assessment")
    until(game, "assessment")
    assert at(game, "E6").owner == dogs.id
    order(game, vex, "assault", "E6")
    until(game, "movement")
    assert clashes(game) == [("E6", "Wildcats", "Sump Dogs")]


def test_gangs_share_neutral_ground_until_one_assaults(game, vex, grub):
    change(game, vex, at="I7")
    change(game, grub, at="I7")
    until(game, "movement")
    assert clashes(game) == []
    until(game, "assessment")
    order(game, grub, "assault", "I7")
    until(game, "movement")
    assert clashes(game) == [("I7", "Sump Dogs", "Wildcats")]


def test_a_gang_answers_any_number_of_attacks(game, vex):
    rats = seat(game, gang(game, "Rats"), "B8")
    foe(game, "Grub", at="D3")
    fighter(game, "Rat", of=rats, at="B3")
    until(game, "movement")
    assert clashes(game) == [("D3", "Sump Dogs", "Wildcats"), ("B3", "Rats", "Wildcats")]


def test_a_worker_comes_home_if_she_can(game, vex):
    change(game, vex, at="G4")
    with pytest.raises(Refusal, match="too far from the gang's land"):
        order(game, vex, "work")
    change(game, vex, at="E3")
    order(game, vex, "work")
    until(game, "movement")
    assert at(game, where(game, vex)).owner == vex.gang


def meet(game, *assaults):
    """Resolve Movement with each of these gangs assaulting a hex, and return who confronts whom."""
    given = [
        set_orders(
            game, who, tasks=dict.fromkeys([each.id for each in roster(game, who.id)], Order("assault", spot))
        )
        for who, spot in assaults
    ]
    movement.resolve(game, given)
    return [(attacker, defender) for _, attacker, defender in clashes(game)]


def test_the_map_remembers_each_journey_and_a_fighter_turned_back_stays(game, cats, vex):
    rider, worker = fighter(game, "Rider"), fighter(game, "Worker")
    order(game, vex, "move", "D4")
    order(game, rider, "maglev", "N2")
    order(game, worker, "work")
    conditions.declare(game, "power_cut", None)
    until(game, "movement")
    assert (orders_of(game, cats.id).moved, tasks(game, cats)) == ((("C3", "D4"),), ["move", "stay", "work"])


def test_a_gang_that_was_there_already_defends_even_if_it_gave_its_orders_last(game, vex, grub):
    change(game, grub, at="D4")
    set_orders(game, gang(game), tasks={vex.id: Order("move", "D4")})
    order(game, grub, "stay")
    until(game, "movement")
    assert told(game, movement.Confronted) == [movement.Confronted(clash(game).id, "D4", vex.gang, grub.gang)]


def test_a_gang_with_no_orders_defends_against_one_that_has_stood_there_as_long(game, cats, vex):
    change(game, vex, at="D4")
    npc(game, "D4")
    movement.resolve(game, [set_orders(game, cats)])
    assert clashes(game) == [("D4", "Wildcats", "Scavvies")]


def test_of_three_gangs_in_a_free_hex_both_latecomers_confront_the_first(game, rats):
    fighter(game, at="A1")
    foe(game, at="A1")
    fighter(game, "Rat", of=rats, at="A1")
    assert meet(game) == [("Sump Dogs", "Wildcats"), ("Rats", "Wildcats")]


def test_two_invaders_confront_the_owner_and_each_other(game, rats):
    foe(game, at="C4")
    fighter(game, "Rat", of=rats, at="C4")
    assert meet(game) == [("Sump Dogs", "Wildcats"), ("Rats", "Wildcats"), ("Rats", "Sump Dogs")]


@pytest.mark.parametrize(
    ("spot", "prize", "met"), [("I7", "I7", True), ("I7", "H7", False), ("I2", "I2", False)]
)
def test_gangs_meet_over_a_prize_on_neutral_ground_and_the_authorities_keep_out(game, spot, prize, met):
    running(game, card(game, goal="hold"), spot=prize)
    fighter(game, at=spot)
    foe(game, at=spot)
    force(game, "guilders", spot)
    assert meet(game) == [("Sump Dogs", "Wildcats")] * met


def test_an_assault_ends_a_welcome_but_not_one_that_was_never_given(game, cats, dogs, rats):
    fighter(game, at="E5")
    fighter(game, "Rat", of=rats, at="G5")
    standing(game, dogs, guests=(cats.id,))
    assert meet(game, (cats, "E6"), (rats, "G6")) == [("Wildcats", "Sump Dogs"), ("Rats", "Sump Dogs")]
    assert told(game, control.Invited) == [control.Invited(dogs.id, cats.id, welcome=False)]


def test_a_claim_on_a_rivals_hex_stays_a_claim_if_there_is_no_welcome(game, cats):
    order(game, fighter(game, at="E5"), "claim", "E6")
    until(game, "movement")
    assert tasks(game, cats) == ["claim"]


def test_an_assault_on_neutral_ground_is_on_a_gang_before_a_force(game, cats, dogs):
    force(game, "guilders", "I7")
    fighter(game, at="I7")
    foe(game, at="I7")
    set_orders(game, dogs)
    movement.resolve(
        game,
        [
            orders_of(game, dogs.id),
            set_orders(game, cats, tasks={roster(game, cats.id)[0].id: Order("assault", "I7")}),
        ],
    )
    assert clashes(game) == [("I7", "Wildcats", "Sump Dogs")]


def test_an_owner_who_assaults_her_own_territory_takes_on_the_force_in_it_and_not_her_guest(
    game, cats, dogs, vex
):
    standing(game, cats, guests=(dogs.id,))
    foe(game, at="C4")
    force(game, "flamingos", "C4")
    assert meet(game, (cats, "C4")) == [("Wildcats", "Flamingos")]


def test_a_force_assaults_the_owner_of_a_hex_though_nobody_stands_there(game):
    assert meet(game, (force(game, "flamingos", "C5"), "C4")) == [("Flamingos", "Wildcats")]


@pytest.mark.parametrize("ordered", [False, True])
def test_the_law_confronts_a_wanted_gang_once_and_leaves_its_host_alone(game, cats, dogs, ordered):
    standing(game, cats, guests=(dogs.id,))
    standing(game, dogs, sanctions=1)
    foe(game, at="C4")
    law = force(game, "arbites", "C4")
    assert meet(game, *[(law, "C4")] * ordered) == [("Arbites", "Sump Dogs")]


def test_scum_citys_secret_is_told_once_to_each_gang_that_arrives(game, cats):
    map_edits.keep_secret(game, "It is a farm.")
    foe(game, at="A12")
    order(game, fighter(game, role="juve", at="A11"), "move", "A12")
    until(game, "movement")
    assert [(it.event.gang, it.audience, it.words) for it in recorded(game, movement.SecretLearned)] == [
        (cats.id, (cats.id,), "It is a farm.")
    ]


def test_the_authorities_scout_nothing(game):
    force(game, "guilders", "A1")
    meet(game)
    assert at(game, "A1").scouted_by == ()


def test_a_bot_a_force_that_runs_itself_and_a_gang_that_agreed_offer_the_autopilot_at_once(
    game, cats, dogs, rats
):
    drawing.switch(game, on=True)
    make_bot(game, dogs)
    away.leave(game, cats, "hold", autopilot=False, turns=None)
    away.leave(game, rats, "hold", autopilot=True, turns=None)
    willing = dogs, rats, force(game, "arbites", "A1")
    for each in willing:
        movement.confront(game, "A1", cats.id, each.id)
    assert [each.offers for each in game.all(Confrontation)] == [
        ((each.id, Terms("autopilot")),) for each in willing
    ]
