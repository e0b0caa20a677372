from dataclasses import replace

import pytest

from rules.errors import Refusal
from rules.underhive.battle.state import events
from rules.underhive.battle.state.actors import hypothetical
from rules.underhive.battle.state.records import Stance, Watch
from rules.underhive.battle.turn.fighter_actions import Fight, Fire, Flee, Hide, Invoke, Move, Search, Wait
from tests.rules.underhive.battle.actors import OUT, engage, happened, in_freeform, marked, on_map, refused
from tests.rules.underhive.battle.maps import arena, do, loaded, put, walk
from tests.rules.underhive.builders import change, combatant, fighter, foe, play, told


def test_a_hidden_fighter_who_braces_on_a_map_stays_hidden(game):
    vex = fighter(game, role="heavy", kit=["heavy_stubber"])
    arena(game, {vex: "F1", foe(game): "F20"}, {"F2": "X"})
    put(game, vex, hidden=True)
    do(game, Move(vex.id, "brace", Stance()))
    assert (combatant(game, vex).hidden, combatant(game, vex).gait) == (True, "brace")


@pytest.mark.parametrize(
    "deed",
    [
        lambda vex, grub: Hide(vex, "heavy"),
        lambda vex, grub: Fight(vex, grub, higher=True),
        lambda vex, grub: Invoke(vex, grub, power="firebolt", leader_near=True),
        lambda vex, grub: Invoke(vex, grub, power="fireball", area=(vex,)),
    ],
    ids=["cover", "higher", "leader_near", "area"],
)
def test_on_a_map_nobody_states_what_the_map_shows(game, deed):
    vex, grub = fighter(game, role="psyker", skills=["fireball"]), foe(game)
    arena(game, {vex: "F1", grub: "F8"}, {"E1": "o"})
    with pytest.raises(Refusal, match="The map settles"):
        do(game, deed(vex.id, grub.id), 3)


@pytest.mark.parametrize("said", [{"range": 5}, {"cover": "none"}, {"ally_near": False}, {"edge": (1,)}])
def test_on_a_map_an_attack_takes_no_word_on_the_ground(game, said):
    vex, grub = on_map(game, {fighter(game, kit=["frag"]): "A1", foe(game): "A4"})
    with refused("The map settles"):
        Fire(vex.id, grub.id, **said).check(vex)


@pytest.mark.parametrize(
    ("facts", "how"),
    [
        ({}, "still"),
        ({"gait": "brace"}, "still"),
        ({"gait": "walk"}, "moved"),
        ({"gait": "walk", "hidden": True}, "unseen"),
    ],
)
def test_the_end_of_a_turn_says_whether_she_moved_unless_she_is_hidden(game, facts, how):
    vex, _ = in_freeform(game, fighter(game), foe(game))
    vex.change(**facts)
    play(game, Wait(vex.id))
    assert happened(game) == [events.TurnEnded(vex.id, how)]


@pytest.mark.parametrize(
    ("act", "skills", "goes_on"),
    [
        (lambda vex, _: Hide(vex, "partial"), [], False),
        (lambda vex, _: Invoke(vex, vex, power="blur"), ["blur"], False),
        (lambda vex, grub: Fire(vex, grub), [], False),
        (lambda vex, _: Move(vex, "run", Stance()), [], False),
        (lambda vex, _: Move(vex, "run", Stance()), ["dive"], True),
        (lambda vex, _: Move(vex, "run", Stance()), ["hip_shooting"], True),
        (lambda vex, _: Move(vex, "brace", Stance()), [], True),
    ],
)
def test_an_attack_hiding_or_a_plain_run_ends_her_turn(game, act, skills, goes_on):
    vex, grub = in_freeform(game, fighter(game, kit=["stub_gun"], skills=skills), foe(game))
    do(game, act(vex.id, grub.id), 2)
    assert vex.in_her_turn == goes_on


def test_fleeing_ends_her_turn(game):
    vex, _ = in_freeform(game, fighter(game), foe(game))
    play(game, Flee(vex.id))
    assert (happened(game), vex.in_her_turn) == ([events.Withdrew(vex.id, "fled")], False)


def test_bracing_in_a_combat_only_fights_the_round(game):
    vex, grub = in_freeform(game, fighter(game, skills=["leap"]), foe(game))
    engage(vex, grub)
    play(game, Move(vex.id, "brace", Stance()), 3, 3)
    assert ([type(each) for each in happened(game)], vex.in_her_turn) == ([events.Fought], False)


def test_bracing_on_a_map_goes_nowhere_whatever_its_goal(game):
    vex, _ = on_map(game, {fighter(game): "A1", foe(game): "A9"})
    play(game, walk(vex, "A1", "brace"))
    assert happened(game) == [events.Moved(vex.id, "brace", None)]


@pytest.mark.parametrize(("said", "cover", "goes_on"), [({}, "heavy", True), ({"runs": True}, "none", False)])
def test_a_search_is_free_unless_she_runs_there(game, said, cover, goes_on):
    vex, grub = in_freeform(game, fighter(game), foe(game))
    vex.change(stance=Stance("heavy"))
    grub.change(hidden=True)
    play(game, Search(vex.id, grub.id, 2, **said))
    assert (grub.state.hidden, vex.state.stance.cover, vex.in_her_turn) == (False, cover, goes_on)


def test_she_cannot_run_to_search_after_a_move_and_finds_nobody_if_she_is_stopped(game):
    vex, grub, skiv = in_freeform(game, fighter(game), foe(game), foe(game, "Skiv", kit=["lasgun"]))
    grub.change(hidden=True)
    skiv.change(watch=Watch())
    with refused("has moved or braced already"):
        Search(vex.id, grub.id, 0, runs=True).check(hypothetical(vex, gait="walk"))
    do(game, Search(vex.id, grub.id, 0, runs=True), Hit=5, Wound=1)
    assert (grub.state.hidden, told(game, events.Searched)) == (True, [])


@pytest.mark.parametrize(("said", "stays"), [(None, True), (False, False)])
def test_a_bystanders_shadow_stays_on_her_until_her_player_says_otherwise(game, said, stays):
    vex, _ = in_freeform(
        game, fighter(game, role="psyker", skills=["blur"]), foe(game, skills=["shadow_in_the_warp"])
    )
    vex.change(stance=Stance(shadowed=True))
    do(game, Invoke(vex.id, vex.id, power="blur", shadow=said), Power=(2, 3, 4)[: 2 + stays])
    assert vex.state.stance.shadowed == stays


@pytest.mark.parametrize(
    ("lone_attack", "said", "charged"),
    [(False, {"charging": False}, True), (True, {"charging": False}, False), (True, {}, True)],
)
def test_only_outside_a_battle_can_a_combat_start_with_no_charge(game, lone_attack, said, charged):
    vex, grub = in_freeform(game, fighter(game), foe(game))
    change(game, vex.battle, lone_attack=lone_attack)
    with loaded(game, 2):
        Fight(vex.id, grub.id, **said).carry_out(vex)
    assert told(game, events.Fought)[0].charged == charged


@pytest.mark.parametrize(
    ("gun", "metres", "advice"),
    [("lasgun", None, "/melee, or give the range"), ("lasgun", 8, "/melee."), ("laspistol", None, "/melee.")],
)
def test_a_frenzied_shooter_is_asked_for_the_range_if_short_range_might_be_beyond_a_charge(
    game, gun, metres, advice
):
    vex, grub = in_freeform(game, fighter(game, kit=[gun], body=marked("frenzied")), foe(game))
    with refused(advice):
        play(game, Fire(vex.id, grub.id, metres))


@pytest.mark.parametrize(
    ("facts", "words"),
    [
        ({"gone": "fled"}, "Grub is gone from the field"),
        ({"body": OUT}, "Grub is Out"),
        ({"battle": 404}, "Grub isn't in this battle"),
    ],
)
def test_an_action_names_only_those_who_are_on_the_field(game, facts, words):
    vex, grub = in_freeform(game, fighter(game), foe(game))
    with refused(words):
        game.drop(state := grub.state)
        game.put(replace(state, **facts))
        play(game, Fight(vex.id, grub.id))
