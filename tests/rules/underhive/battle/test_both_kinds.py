"""The same situation comes out the same in a freeform battle and on a map."""

import random

import pytest

from rules.dice import RandomDice
from rules.errors import Refusal
from rules.underhive.battle.field.liquids import River
from rules.underhive.battle.rounds import flow
from rules.underhive.battle.setup import starting
from rules.underhive.battle.setup.staging import Setup
from rules.underhive.battle.state import events
from rules.underhive.battle.state.orders import Goal, Plan, Step
from rules.underhive.battle.state.records import Body, Stance
from rules.underhive.battle.turn.fighter_actions import Fight, Fire, GoOnOverwatch, Invoke, Move, Wait
from rules.underhive.records import Territory
from rules.underhive.sector.assessment import conditions
from rules.underhive.sector.records import Turn
from tests.rules.underhive.battle.consequences.rivers.banks import RIVER
from tests.rules.underhive.battle.maps import arena, at, battle_of, do, loaded, need, put, rolls, walk
from tests.rules.underhive.builders import (
    battle,
    body,
    combatant,
    fighter,
    foe,
    gang,
    new_game,
    told,
)

KINDS = pytest.mark.parametrize("mapped", [False, True], ids=["freeform", "mapped"])
DOWN = Body(health="down", wounds_lost=1)
COVERS = {"none": ".", "partial": "o", "heavy": "X"}
GUNS = ["lasgun", "autogun", "boltgun", "shotgun", "heavy_stubber", "plasma_gun", "autopistol", "flamer"]
# These move someone in a way that only a map can tell.
MOVING_SKILLS = {"hurl_opponent", "leap"}


def meet(game, mapped, where, signs=(), **facts):
    """Start either kind of battle, in this order, with an onlooker for each side who waits last."""
    if mapped:
        return arena(game, where, signs, **facts)
    return battle(game, *where, fighter(game, "Onlooker"), foe(game, "Lookout"), **facts)


def pair(game, pick):
    skills = [key for key, it in game.catalogue.skills.items() if not it.power and key not in MOVING_SKILLS]
    melee = [key for key, it in game.catalogue.items.items() if it.kind == "melee"]
    return [
        make(game, role="heavy", kit=[pick.choice(GUNS), pick.choice(melee)], skills=pick.sample(skills, 4))
        for make in (fighter, foe)
    ]


def outcome(game, seed, deed, *fighters):
    game.dice = game.hidden_dice = RandomDice(seed)
    try:
        flow.submit(game, deed)
    except Refusal:
        return "refused"
    blows = [each for each in game.events if isinstance(each.event, events.Struck | events.Fought)]
    states = [combatant(game, each) for each in fighters]
    return (
        [(each.event.result, each.rolls) for each in blows],
        [(each.body, each.xp, each.jammed, bool(each.foes)) for each in states],
    )


def shot(mapped, seed):
    pick, game = random.Random(seed), new_game()
    (vex, grub), metres, cover = pair(game, pick), pick.randint(3, 26), pick.choice(list(COVERS))
    where = {vex: "H1", fighter(game, "Waiting"): "A30", grub: f"H{1 + metres}"}
    meet(game, mapped, where, {f"H{metres}": COVERS[cover]})
    deed = Fire(vex.id, grub.id) if mapped else Fire(vex.id, grub.id, metres, cover)
    result = outcome(game, seed, deed, vex, grub)
    return "refused" if told(game, events.OutOfRange) else result


def charge(mapped, seed):
    """She starts in heavy cover, and half the time her foe is on overwatch."""
    pick, game = random.Random(seed), new_game()
    (vex, grub), metres = pair(game, pick), pick.choice([3, 4, 5, 6, 7, 8, 20])
    where = {grub: f"H{2 + metres}", vex: "H2", fighter(game, "Waiting"): "A30"}
    meet(game, mapped, where, {"G2": "X"})
    do(game, GoOnOverwatch(grub.id, "north" if mapped else "") if pick.random() < 0.5 else Wait(grub.id))
    if not mapped:
        put(game, vex, stance=Stance("heavy", high=True))
    return outcome(game, seed, Fight(vex.id, grub.id, None if mapped else metres), vex, grub)


@pytest.mark.parametrize("situation", [shot, charge])
def test_the_same_dice_give_the_same_result(situation):
    results = [(seed, situation(False, seed), situation(True, seed)) for seed in range(60)]
    for seed, freeform, mapped in results:
        assert freeform == mapped, seed
    assert sum(mapped != "refused" for _, _, mapped in results) > 30


@KINDS
def test_a_side_with_nobody_on_her_feet_loses_as_the_round_ends(game, mapped):
    vex, grub = fighter(game), foe(game)
    meet(game, mapped, {vex: "A1", grub: "A9"})
    onlooker, lookout = (game.get(type(vex), id) for id in battle_of(game).order[2:])
    for each in (grub, lookout):
        put(game, each, body=DOWN)
    do(game, Wait(vex.id), Recovery=3)
    assert not battle_of(game).over
    do(game, Wait(onlooker.id), 3)
    assert (battle_of(game).over, battle_of(game).winner, battle_of(game).round) == (True, vex.gang, 1)


def test_one_who_gets_up_in_time_keeps_her_side_in_the_battle(game):
    battle(game, vex := fighter(game), foe(game, body=DOWN))
    do(game, Wait(vex.id), Recovery=1)
    assert (battle_of(game).over, battle_of(game).round) == (False, 2)


def test_with_everyone_down_it_is_a_draw(game):
    with loaded(game, 3):
        fight = battle(game, fighter(game, body=DOWN), foe(game, body=DOWN))
    assert (fight.over, fight.winner) == (True, None)


def test_of_three_sides_the_one_that_is_all_down_leaves_and_the_others_fight_on(game):
    vex, grub, rat = fighter(game), foe(game), fighter(game, "Rat", of=gang(game, "Rats"), body=DOWN)
    battle(game, vex, grub, rat)
    do(game, Wait(vex.id))
    do(game, Wait(grub.id), Recovery=3)
    assert (combatant(game, rat).present, battle_of(game).round) == (False, 2)


def test_a_charge_leaves_cover_and_height_behind(game):
    vex, grub = fighter(game), foe(game)
    battle(game, vex, grub)
    do(game, Move(vex.id, "run", Stance("heavy", ally_near=True, high=True, brink="ledge")))
    do(game, Wait(grub.id))
    do(game, Fight(vex.id, grub.id, 8), Attack=2, Defence=3)
    assert told(game, events.Fought)[0].scores == (3 + 1, 3)
    assert combatant(game, vex).stance == Stance()


@KINDS
@pytest.mark.parametrize(("metres", "hit"), [(6, True), (12, False)])
def test_a_flamer_on_overwatch_reaches_only_so_far(game, mapped, metres, hit):
    vex, grub = fighter(game, role="heavy", kit=["flamer"]), foe(game)
    meet(game, mapped, {vex: "H1", grub: f"H{2 + metres}"})
    do(game, GoOnOverwatch(vex.id))
    do(game, walk(grub, f"H{1 + metres}") if mapped else Move(grub.id, "walk", Stance(), range=metres), 1)
    assert bool(told(game, events.Struck)) == hit


@pytest.mark.parametrize(("watched", "said", "metres"), [(None, None, 12), (20, None, 20), (20, 5, 5)])
def test_freeform_overwatch_is_at_the_range_last_said(game, watched, said, metres):
    battle(game, vex := fighter(game, kit=["lasgun"]), grub := foe(game))
    do(game, GoOnOverwatch(vex.id, range=watched))
    do(game, Move(grub.id, "walk", Stance(), range=said), Hit=1)
    assert told(game, events.OpenedFire)[0].metres == metres
    # BS 3, -1 for overwatch, and +1 for a lasgun within 12 m.
    assert need(game, "Hit") == ("4+" if metres <= 12 else "5+")


def test_a_hidden_watcher_who_is_out_of_range_leaves_no_trace(game):
    battle(game, vex := fighter(game, role="heavy", kit=["flamer"]), grub := foe(game))
    put(game, vex, hidden=True)
    do(game, GoOnOverwatch(vex.id))
    game._events.clear()
    do(game, Move(grub.id, "walk", Stance()))
    assert [type(each.event) for each in game.events] == [events.Moved, events.TurnCame]


@pytest.mark.parametrize("field", ["", "random"])
def test_an_infiltrator_and_a_party_from_the_tunnels_start_hidden(field):
    game = new_game(seed=1)
    vex, nix, grub = fighter(game, role="death_cultist"), fighter(game, "Nix"), foe(game)
    game.put(Territory(game.new_id(), grub.gang, "tunnels"))
    starting.start(game, [vex, nix, grub], setup=Setup(field=field))
    assert [combatant(game, each).hidden for each in (vex, nix, grub)] == [True, False, True]


@KINDS
def test_a_bystander_casts_the_shadow_in_the_warp(game, mapped):
    vex, grub = fighter(game, role="psyker", skills=["firebolt"]), foe(game)
    hybrid = foe(game, "Hybrid", "half_genestealer", skills=game.catalogue.categories["mutation"].skills)
    meet(game, mapped, {vex: "A1", grub: "A12", hybrid: "E1"})
    do(game, Invoke(vex.id, grub.id, power="firebolt", shadow=None if mapped else True), Power=(1, 4, 4))
    assert not told(game, events.Cast)[0].success


def test_nobody_is_in_a_shadow_that_nobody_casts(game):
    battle(game, vex := fighter(game, role="psyker", skills=["firebolt"]), grub := foe(game))
    with pytest.raises(Refusal, match="Nobody else"):
        do(game, Invoke(vex.id, grub.id, power="firebolt", shadow=True))


@pytest.mark.parametrize(
    ("steps", "square"),
    [
        ([Step(goal=Goal("square", (7, 19)))], "H12"),
        ([Step(goal=Goal("toward"))], "H8"),
        ([Step()], "H10"),
        ([Step("shoot", Goal("toward")), Step(goal=Goal("square", (0, 9)))], "F10"),
    ],
)
def test_a_planned_move_steers_a_crawl_of_two_metres(game, steps, square):
    vex, grub = fighter(game), foe(game, body=DOWN)
    fight = arena(game, {vex: "H1", grub: "H10"}, {"L9": "X"})
    flow.plan(game, fight, {grub.id: Plan(tuple(steps))})
    do(game, Wait(vex.id), Recovery=3)
    assert at(game, grub) == square


def test_in_freeform_she_crawls_to_cover_if_her_plan_says_so(game):
    vex, grub = fighter(game), foe(game, body=DOWN)
    flow.plan(game, meet(game, False, [vex, grub]), {grub.id: Plan((Step(goal=Goal("cover")),))})
    do(game, Wait(vex.id), Recovery=3)
    assert combatant(game, grub).stance.cover == "partial"


@KINDS
def test_one_who_falls_in_tests_toughness_and_then_swims_in_her_next_turn(game, mapped):
    vex, grub = fighter(game, kit=["lasgun"]), foe(game)
    meet(game, mapped, {vex: "F1", grub: "F11"}, RIVER, river=River("boiling", current="medium"))
    if not mapped:
        put(game, grub, stance=Stance(brink="bridge"))
    do(game, Fire(vex.id, grub.id), Hit=4, Wound=1, Footing=6, Toughness=4, Boiling=1)
    assert [each.how for each in told(game, events.Swam)] == ["climbs out"]
    assert (body(game, grub), battle_of(game).round) == (Body(flesh_wounds=1), 1)


def test_a_swimmer_has_left_her_cover_on_the_bridge(game):
    vex, grub = fighter(game, kit=["lasgun"]), foe(game)
    battle(game, vex, fighter(game, "Waiting"), grub, river=River("harmless"))
    put(game, grub, stance=Stance("heavy", high=True, brink="bridge"))
    do(game, Fire(vex.id, grub.id), Hit=4, Wound=1, Footing=6)
    assert combatant(game, grub).stance == Stance(brink="bridge")


@KINDS
def test_a_broken_fighter_runs_for_cover(game, mapped):
    vex, grub = fighter(game), foe(game, body=Body(marks=("broken",)))
    meet(game, mapped, {vex: "H1", grub: "H10"}, {"G13:I13": "o"})
    do(game, Wait(vex.id), 6)
    assert at(game, grub) != "H10" if mapped else combatant(game, grub).stance.cover == "partial"


def test_a_burning_fighter_runs_out_of_hiding_and_cover(game):
    battle(game, vex := fighter(game), grub := foe(game, body=Body(marks=("burning",))))
    put(game, grub, hidden=True, stance=Stance("heavy"))
    do(game, Wait(vex.id), Flames=1, Wound=1)
    assert (combatant(game, grub).hidden, combatant(game, grub).stance) == (False, Stance())


@KINDS
def test_the_ally_beside_a_fallen_fighter_tests_her_nerve(game, mapped):
    vex, grub, skiv = fighter(game, kit=["lasgun"]), foe(game), foe(game, "Skiv")
    meet(game, mapped, {vex: "A1", fighter(game, "Waiting"): "Z1", grub: "A8", skiv: "B8"})
    for each in () if mapped else (grub, skiv):
        put(game, each, stance=Stance(ally_near=True))
    do(game, Fire(vex.id, grub.id), Hit=4, Pinning=6, Wound=4, Injury=3, Leadership=(4, 4))
    assert body(game, skiv).marks == ("broken",)


@KINDS
def test_a_blast_on_a_combat_catches_both_fighters(game, mapped):
    vex, nix, grub = fighter(game, kit=["frag"]), fighter(game, "Nix"), foe(game)
    meet(game, mapped, {vex: "A1", foe(game, "Waiting"): "Z1", nix: "A6", grub: "A5"})
    put(game, nix, foes=(grub.id,))
    put(game, grub, foes=(nix.id,))
    do(game, Fire(vex.id, grub.id), Hit=4, Wound=(1, 1))
    assert [each.victim for each in told(game, events.Struck)] == [grub.id, nix.id]


def test_an_ally_who_has_fallen_allows_no_pinning_test(game):
    vex, grub = fighter(game, kit=["lasgun"]), foe(game)
    battle(game, vex, fighter(game, "Waiting"), grub, foe(game, "Skiv", body=DOWN))
    put(game, grub, stance=Stance(ally_near=True))
    do(game, Fire(vex.id, grub.id), Hit=4, Wound=1)
    assert body(game, grub).marks == ("pinned",)


@pytest.mark.parametrize("field", ["", "random"])
def test_treacherous_conditions_hold_in_any_campaign_battle_and_for_those_who_join(field):
    game = new_game(seed=1)
    game.put(Turn(game.new_id(), 1, "action", 0))
    vex, grub, late = fighter(game), foe(game), foe(game, "Late")
    conditions.declare(game, "toxic_fog", None)
    starting.reinforce(game, starting.start(game, [vex, grub], setup=Setup(field=field)), [late], None)
    assert [body(game, each).marks for each in (vex, grub, late)] == [("toxic_fog",)] * 3
    assert {roll.why for roll in rolls(game, "Initiative")} == {"+2"}


def test_bad_light_is_named_in_the_roll_to_hit(game):
    vex, grub = fighter(game, kit=["lasgun"], body=Body(marks=("bad_light",))), foe(game)
    battle(game, vex, grub)
    do(game, Fire(vex.id, grub.id, 20), Hit=1)
    assert rolls(game, "Hit")[0].why == "5+: BS 3, in bad light -1"
