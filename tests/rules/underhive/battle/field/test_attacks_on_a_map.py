import pytest

from rules.errors import Refusal
from rules.underhive.battle.field.squares import parse
from rules.underhive.battle.state import events
from rules.underhive.battle.state.actors import Actor
from rules.underhive.battle.state.records import Stance
from rules.underhive.battle.turn.fighter_actions import Fire, Invoke, Move
from tests.rules.underhive.battle.maps import (
    arena,
    battle_of,
    do,
    next_round,
    walk,
)
from tests.rules.underhive.builders import combatant, fighter, foe, told


@pytest.fixture
def vex(game):
    return fighter(game, kit=["lasgun", "frag", "smoke", "choke"])


@pytest.fixture
def grub(game):
    return foe(game, kit=["autogun"])


def test_a_heavy_weapon_fires_after_bracing_but_not_after_a_walk(game, grub):
    brick = fighter(game, role="heavy", kit=["heavy_stubber"])
    arena(game, {brick: "A1", grub: "A20"})
    do(game, walk(brick, "A2"))
    with pytest.raises(Refusal, match="moved this turn"):
        do(game, Fire(brick.id, grub.id))
    next_round(game)
    do(game, Move(brick.id, "brace", Stance()))
    do(game, Fire(brick.id, grub.id), Shots=(1, 1), Hit=(2, 2))


def test_a_burst_spreads_four_metres(game, grub):
    brick, skiv = fighter(game, role="heavy", kit=["heavy_stubber"]), foe(game, "Skiv")
    arena(game, {brick: "A1", grub: "A20", skiv: "F20"})
    with pytest.raises(Refusal, match="spreads 4 m"):
        do(game, Fire(brick.id, grub.id, area=(skiv.id,)))


def test_a_blast_hits_those_inside_and_those_at_its_edge_on_a_four(game, vex, grub):
    near, edge, clear = foe(game, "Near"), foe(game, "Edge"), foe(game, "Clear")
    arena(game, {vex: "F1", grub: "F5", near: "G5", edge: "F7", clear: "F8"})
    do(game, Fire(vex.id, grub.id, gun="frag:0"), Hit=4, Pinning=(1, 1, 1), Wound=(1, 1, 1), Edge=4)
    assert [game.named(it.victim) for it in told(game, events.Struck)] == ["Grub", "Near", "Edge"]


def test_a_missed_blast_scatters_onto_whoever_is_there(game, vex, grub):
    skiv = foe(game, "Skiv")
    arena(game, {vex: "F1", grub: "F5", skiv: "I5"})
    do(game, Fire(vex.id, grub.id, gun="frag:0"), Hit=2, Direction=3, Scatter=2, Wound=1, Edge=1)
    assert told(game, events.Scattered)[0].at == parse("H5")
    assert [(it.victim, it.result.name) for it in told(game, events.Struck)] == [
        (skiv.id, "NO_WOUND"),
        (grub.id, "MISS"),
    ]


def test_a_template_hits_everyone_along_it(game, grub):
    boss, friend = fighter(game, role="leader", kit=["flamer"]), fighter(game, "Friend")
    arena(game, {boss: "F1", friend: "F3", grub: "F7"})
    do(game, Fire(boss.id, grub.id), 1)
    assert {it.victim for it in told(game, events.Struck)} == {grub.id, friend.id}


def test_smoke_thrown_at_a_square_blocks_shots_until_it_clears(game, vex, grub):
    arena(game, {vex: "F1", grub: "F12"})
    do(game, Fire(vex.id, vex.id, gun="smoke:0", square=parse("F5")), Hit=4)
    with pytest.raises(Refusal, match="through smoke"):
        do(game, Fire(grub.id, vex.id))
    next_round(game, Cloud=1)
    do(game, Fire(vex.id, grub.id), Hit=2)


@pytest.mark.parametrize(
    ("faces", "clouds"), [({"Cloud": 2}, ["F5"]), ({"Cloud": 6, "Direction": 6, "Drift": 3}, ["F8"])]
)
def test_a_cloud_may_stay_or_drift(game, vex, grub, faces, clouds):
    arena(game, {vex: "F1", grub: "F12"})
    do(game, Fire(vex.id, vex.id, gun="smoke:0", square=parse("F5")), Hit=4)
    next_round(game, **faces)
    assert [cloud.at for cloud in battle_of(game).clouds] == list(map(parse, clouds))


@pytest.mark.parametrize(("row", "near", "far"), [(1, "F6", "F7"), (6, "F4", "F5")])
def test_the_wave_reaches_five_metres_and_the_vortex_three(game, vex, grub, row, near, far):
    witch = fighter(game, "Witch", "psyker")
    arena(game, {witch: "F1", vex: near, grub: far})
    do(game, Invoke(witch.id, grub.id, power="firebolt"), 6, Perils=row)
    assert [combatant(game, it).present for it in (witch, vex, grub)] == [False, False, True]


def test_a_daemon_appears_beside_the_psyker_and_attacks_the_nearest_fighter(game, grub):
    witch = fighter(game, "Witch", "psyker")
    arena(game, {witch: "F2", grub: "F14"})
    for id in battle_of(game).order:
        Actor(game, id).change(initiative=(1, 1))
    do(game, Invoke(witch.id, grub.id, power="firebolt"), 2, Power=(6, 6), Perils=5, Daemon=1)
    assert told(game, events.Fought)[0].defender == witch.id
