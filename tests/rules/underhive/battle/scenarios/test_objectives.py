"""Loot, machinery and captives."""

from contextlib import nullcontext

import pytest

from rules.underhive.battle.field.squares import parse
from rules.underhive.battle.scenarios import objectives
from rules.underhive.battle.state import events
from rules.underhive.battle.state.records import Objective
from rules.underhive.battle.turn.fighter_actions import Flee, Use
from rules.underhive.records import Body
from tests.rules.underhive.battle.actors import (
    DOWN,
    engage,
    happened,
    in_freeform,
    mark_starts,
    marked,
    on_map,
    refused,
)
from tests.rules.underhive.battle.maps import at, do, need
from tests.rules.underhive.builders import combatant, fighter, foe, gang, now, play, told, up


def by(game, kind, square="B2", *, vex=None, signs=(), barriers=(), scenario="gang_fight", **facts):
    """Vex attacks from A1, and an objective stands on a square."""
    where = {vex or fighter(game): "A1", foe(game): "M9"}
    goal = Objective(kind, square and parse(square), **facts)
    return on_map(game, where, signs, barriers, objectives=(goal,), scenario=scenario)


@pytest.mark.parametrize(
    ("square", "barriers", "reached"),
    [("B2", {}, True), ("A3", {}, False), ("B1", {"A1 east": "wall"}, False)],
)
def test_she_reaches_what_is_beside_her_and_not_behind_a_wall(game, square, barriers, reached):
    vex, _ = by(game, "gate", square, barriers=barriers)
    with nullcontext() if reached else refused("is beside nothing"):
        assert objectives.require_usable(vex).kind == "gate"


def test_she_cannot_work_after_running_or_in_a_combat(game):
    vex, grub = by(game, "gate")
    vex.change(gait="run")
    with refused("ran this turn"):
        objectives.require_usable(vex)
    engage(vex, grub)
    with refused("fighting hand to hand"):
        objectives.require_usable(vex)


def test_in_scavengers_loot_is_for_any_gang_and_no_creature(game):
    vex, grub = by(game, "loot", scenario="scavengers")
    vex.change(wild=True)
    assert objectives.nearest(grub) == parse("B2")
    with refused("no objective left"):
        objectives.nearest(vex)


@pytest.mark.parametrize(
    ("facts", "takes"),
    [({}, True), ({"body": DOWN}, False), ({"body": marked("pinned")}, False), ({"foes": (1,)}, False)],
)
def test_she_picks_up_loot_only_if_she_is_free_to_and_is_then_seen(game, facts, takes):
    vex, _ = by(game, "loot")
    vex.change(hidden=True, **facts)
    objectives.pick_up(vex)
    assert (objectives.carried(vex), vex.state.hidden) == (
        [Objective("loot", None, vex.id)] * takes,
        not takes,
    )


def test_in_freeform_taking_loot_is_a_turn(game):
    vex, grub = in_freeform(game, fighter(game), foe(game), objectives=(Objective("loot"), Objective("loot")))
    play(game, Use(vex.id))
    assert (happened(game), up(game)) == ([events.ObjectiveHandled(vex.id, "loot", "takes")], ["Onlooker"])
    assert (len(objectives.carried(vex)), objectives.carried(grub)) == (1, [])


@pytest.mark.parametrize(
    ("kit", "jammed", "wound"),
    [
        ([], (), "5+"),
        (["boltgun"], (), "4+"),
        (["boltgun"], ("boltgun",), "5+"),
        (["massive_weapon"], (), "3+"),
        (["power_axe"], (), "2+"),
        (["power_axe", "sword"], (), "3+"),
    ],
)
def test_she_wrecks_with_the_strongest_weapon_that_works(game, kit, jammed, wound):
    vex, _ = by(game, "gate", vex=fighter(game, kit=kit), wounds=1)
    vex.change(jammed=jammed)
    do(game, Use(vex.id), Wound=(6, 6))
    assert (need(game, "Wound"), vex.battle.objectives) == (
        wound,
        (Objective("gate", parse("B2"), wounds=0, taken_by=vex.state.side),),
    )


def test_crushing_blow_adds_to_her_strength_when_she_wrecks(game):
    vex, _ = by(game, "gate", vex=fighter(game, kit=[], skills=("crushing_blow",)), wounds=1)
    do(game, Use(vex.id), Wound=(6, 6))
    assert need(game, "Wound") == "4+"


@pytest.mark.parametrize(("square", "how", "left"), [("F2", "carries off", None), ("F3", "drops", "F3")])
def test_loot_is_carried_off_from_the_two_rows_by_her_own_edge(game, square, how, left):
    vex, _ = by(game, "loot")
    objectives.pick_up(vex)
    vex.change(at=parse(square))
    play(game, Flee(vex.id))
    [loot] = vex.battle.objectives
    assert told(game, events.ObjectiveHandled)[-1] == events.ObjectiveHandled(vex.id, "loot", how)
    assert (loot.at, loot.taken_by) == ((parse(left), None) if left else (None, vex.state.side))


def test_on_a_field_with_marked_starts_home_is_her_start(game):
    vex, _ = by(game, "loot")
    mark_starts(game, "F5:G6", "F25:G26")
    assert (objectives.way_home(vex), objectives.is_home(vex)) == (parse("F5"), False)
    vex.change(at=parse("G6"))
    assert objectives.is_home(vex)


def test_a_captive_joins_the_battle_where_she_was_held(game):
    nix = fighter(game, "Nix", status="captive", captor=gang(game, "Sump Dogs").id)
    vex, _ = by(game, "captive", holder=nix.id)
    do(game, Use(vex.id), Initiative=1)
    assert (at(game, nix), combatant(game, nix).side, now(game, nix).status) == ("B2", nix.gang, "active")
    assert (vex.state.glory, told(game, events.ObjectiveHandled)) == (
        5,
        [events.ObjectiveHandled(vex.id, "captive", "frees", nix.id)],
    )


def test_freeing_a_captive_who_has_been_let_go_meanwhile_earns_nothing(game):
    vex, _ = by(game, "captive", holder=fighter(game, "Nix").id)
    do(game, Use(vex.id))
    assert (vex.state.glory, vex.battle.objectives) == (0, (Objective("captive", taken_by=vex.state.side),))


@pytest.mark.parametrize(
    ("kind", "state", "dropped"), [("loot", DOWN, True), ("loot", Body(), False), ("captive", DOWN, False)]
)
def test_the_fallen_drop_their_loot(game, kind, state, dropped):
    vex = fighter(game)
    vex, _ = by(game, kind, None, vex=vex, holder=vex.id)
    vex.change(body=state)
    objectives.drop_from_the_fallen(game, vex.battle)
    assert vex.battle.objectives == (Objective(kind, vex.at) if dropped else Objective(kind, None, vex.id),)


def test_in_freeform_she_works_on_the_first_objective(game):
    vex, _ = in_freeform(
        game, fighter(game), foe(game), objectives=(Objective("still", wounds=2), Objective("loot"))
    )
    assert objectives.require_usable(vex).kind == "still"
