"""What is listed for a fighter to choose from."""

import pytest

from rules.underhive.battle.combat.weapons import Gun
from rules.underhive.battle.field.squares import parse
from rules.underhive.battle.state.records import Objective, Stance
from rules.underhive.battle.turn import legal_actions
from rules.underhive.battle.turn.fighter_actions import (
    Fight,
    Fire,
    Flee,
    GoOnOverwatch,
    Hide,
    Move,
    Search,
    Use,
    Wait,
)
from rules.underhive.battle.turn.legal_actions import LegalAction
from tests.rules.underhive.battle.actors import DOWN, OUT, engage, in_freeform, marked, on_map, refused
from tests.rules.underhive.builders import fighter, foe


def listed(acts):
    return [each.action for each in acts]


def test_only_those_who_are_up_have_the_turn_and_a_refusal_names_five_of_them(game):
    *own, grub = in_freeform(game, *(fighter(game, name) for name in "ABCDEF"), foe(game))
    assert (legal_actions.has_turn(own[0]), legal_actions.has_turn(grub)) == (True, False)
    with refused("waiting for A, Onlooker, B, C, D. Use"):
        legal_actions.require_turn(grub)


@pytest.mark.parametrize(
    ("state", "words"),
    [(OUT, "no longer in the fight"), (DOWN, "can only crawl"), (marked("pinned"), "loses this turn")],
)
def test_one_who_cannot_act_is_told_why_and_has_no_move_and_no_gun(game, state, words):
    _, grub = in_freeform(game, fighter(game), foe(game, kit=["lasgun"], body=state))
    assert words in legal_actions.judge(grub, Flee(grub.id)).refusal
    assert (legal_actions.can_move(grub), legal_actions.means(grub)) == (False, [])


@pytest.mark.parametrize(("gait", "can"), [("still", True), ("walk", False)])
def test_she_can_move_once(game, gait, can):
    vex, _ = in_freeform(game, fighter(game), foe(game))
    vex.change(gait=gait)
    assert legal_actions.can_move(vex) == can


@pytest.mark.parametrize(("reasons", "words"), [(["first", "second"], "first"), ([], "nothing")])
def test_with_no_legal_act_the_first_reason_is_given(reasons, words):
    with refused(words):
        legal_actions.first_legal([LegalAction(Wait(1), each) for each in reasons], "nothing")


@pytest.mark.parametrize(
    ("means", "marks", "fighting", "bands"),
    [
        ("lasgun", [], False, [(0, 12, None), (12, 24, 24)]),
        ("lasgun", ["frenzied"], False, [(8, 12, 12), (12, 24, 24)]),
        ("laspistol", ["frenzied"], False, [(0, 8, None), (8, 16, 16)]),
        ("frag", [], False, [(0, 4, None)]),
        ("firebolt", [], False, [(0, 18, None)]),
        ("firebolt", ["frenzied"], True, [(0, 18, None)]),
        ("mend", [], False, [(0, 0, None)]),
    ],
)
def test_in_freeform_the_bands_are_short_and_long_range_and_in_frenzy_start_beyond_a_charge(
    game, means, marks, fighting, bands
):
    vex, grub = in_freeform(game, fighter(game, body=marked(*marks)), foe(game))
    engage(vex, *[grub] * fighting)
    assert (
        legal_actions.bands(vex, game.catalogue.skills.get(means) or Gun(game.catalogue.items[means], 0))
        == bands
    )


def test_on_a_map_a_shot_is_listed_at_each_foe_in_sight_and_in_long_range(game):
    rivals = {foe(game): "A25", foe(game, "Far"): "B25", foe(game, "Unseen"): "F1"}
    vex, grub, *_ = on_map(game, {fighter(game, kit=["lasgun"]): "A1", **rivals}, {"D1": "#"})
    [gun] = legal_actions.means(vex)
    assert (listed(legal_actions.shots(vex, gun)), legal_actions.bands(vex, gun)) == (
        [Fire(vex.id, grub.id, gun="lasgun:0")],
        [(0, 24, None)],
    )


def test_in_a_combat_only_her_foe_is_listed_and_no_bracing(game):
    vex, grub = in_freeform(game, fighter(game), foe(game))
    assert (
        len(listed(legal_actions.charges(vex))),
        [each.gait for each in listed(legal_actions.moves(vex))],
    ) == (2, ["walk"] * 3 + ["run"] * 3 + ["brace"])
    engage(vex, grub)
    assert (listed(legal_actions.charges(vex)), len(listed(legal_actions.moves(vex)))) == (
        [Fight(vex.id, grub.id)],
        6,
    )


@pytest.mark.parametrize(
    ("power", "targets"),
    [("firebolt", ["Grub", "Lookout"]), ("mend", ["Vex", "Onlooker"]), ("blur", ["Vex"])],
)
def test_a_power_is_listed_for_those_it_is_meant_for(game, power, targets):
    vex, _ = in_freeform(game, fighter(game, role="psyker", skills=[power]), foe(game))
    assert [
        game.named(each.target) for each in listed(legal_actions.powers(vex, game.catalogue.skills[power]))
    ] == targets


@pytest.mark.parametrize(("carried", "goal"), [(False, "objective"), (True, "home")])
def test_on_a_map_she_can_make_for_cover_the_objective_or_home_and_to_or_from_six_foes(game, carried, goal):
    vex = fighter(game)
    loot = Objective("loot", None, vex.id) if carried else Objective("loot", parse("F5"))
    vex, *_ = on_map(
        game, {vex: "A3"} | {foe(game, each): f"{each}6" for each in "ABCDEFG"}, objectives=(loot,)
    )
    walks = [each.goal.kind for each in listed(legal_actions.moves(vex)) if each.gait == "walk"]
    assert walks == ["cover", goal, *["toward"] * 6, "away"]


def test_a_swimmer_can_only_swim(game):
    vex, _ = in_freeform(game, fighter(game, role="psyker", skills=["blur"]), foe(game))
    vex.change(swum=0.0)
    assert (listed(legal_actions.moves(vex)), legal_actions.means(vex)) == (
        [Move(vex.id, "walk", Stance())],
        [],
    )


def test_a_search_is_a_run_right_up_to_each_hidden_foe(game):
    vex, nix, grub = in_freeform(game, fighter(game), fighter(game, "Nix"), foe(game))
    nix.change(hidden=True)
    grub.change(hidden=True)
    assert listed(legal_actions.searches(vex)) == [Search(vex.id, grub.id, 0, runs=True)]


@pytest.mark.parametrize(
    ("kit", "carries", "square"), [([], False, "A1"), (["medi_pack"], True, "A1"), ([], True, "A5")]
)
def test_treating_is_listed_for_fallen_friends_and_fleeing_with_loot_at_home(game, kit, carries, square):
    vex = fighter(game, kit=kit)
    where = {vex: square, foe(game, body=DOWN): "M9", fighter(game, "Nix", body=DOWN): "B1"}
    vex, _, nix = on_map(game, where, objectives=(Objective("loot", None, vex.id),) * carries)
    usual = [Hide(vex.id), GoOnOverwatch(vex.id), Use(vex.id)]
    assert listed(legal_actions.others(vex)) == usual + ([Use(vex.id, nix.id), Flee(vex.id)] if kit else [])
