"""Psychic powers, in a freeform battle."""

from contextlib import nullcontext

import pytest

from rules.errors import Refusal
from rules.underhive.battle.state import events
from rules.underhive.battle.state.records import Stance
from rules.underhive.battle.turn.fighter_actions import Fight, Invoke
from rules.underhive.catalogue import standard
from rules.underhive.records import Body
from tests.rules.underhive.battle.actors import DOWN, firebolt, in_freeform, marked, refused
from tests.rules.underhive.battle.maps import do, put, rolls
from tests.rules.underhive.builders import (
    battle,
    body,
    combatant,
    face_off,
    fighter,
    foe,
    new_game,
    play,
    submit,
    told,
    up,
)

POWERS = [skill for skill in standard().skills.values() if skill.power]


@pytest.fixture
def vex(game):
    return fighter(game, role="psyker")


@pytest.fixture
def grub(game):
    return foe(game)


def test_a_power_that_passes_its_test_takes_effect(game, vex, grub):
    face_off(game, vex, grub)
    firebolt(game, vex, grub, *(3, 4), 3, 2)
    assert (body(game, grub).health, combatant(game, vex).xp) == ("down", 5)


def test_a_power_that_fails_only_ends_her_turn(game, vex, grub):
    battle(game, vex, grub)
    firebolt(game, vex, grub, 4, 4)
    assert (body(game, grub), up(game)) == (Body(), ["Grub"])


@pytest.mark.parametrize(("near", "leadership"), [(True, 8), (False, 7)])
def test_a_leader_within_six_metres_lends_her_leadership_to_the_test(game, vex, grub, near, leadership):
    battle(game, vex, grub, fighter(game, "Mara", "leader"))
    firebolt(game, vex, grub, 4, 5, leader_near=near)
    assert told(game, events.Cast)[0].leadership == leadership


@pytest.mark.parametrize(("metres", "faces"), [(7, (1, 4, 4)), (8, (4, 4))])
def test_the_shadow_in_the_warp_reaches_as_far_as_its_leadership(game, vex, metres, faces):
    hybrid = foe(game, role="half_genestealer", skills=game.catalogue.categories["mutation"].skills)
    battle(game, vex, hybrid)
    firebolt(game, vex, hybrid, *faces, range=metres)
    assert not told(game, events.Cast)[0].success


@pytest.mark.parametrize(
    ("said", "why"),
    [({"power": "dread"}, "doesn't know"), ({"power": "firebolt", "range": 19}, "reaches 18 m")],
)
def test_a_power_must_be_known_and_in_range(game, vex, grub, said, why):
    battle(game, vex, grub)
    with pytest.raises(Refusal, match=why):
        play(game, Invoke(vex.id, grub.id, **said))


@pytest.mark.parametrize("skill", POWERS, ids=lambda skill: skill.key)
def test_every_power_can_change_its_target(skill):
    def changes(seed):
        game = new_game(seed=seed)
        vex = fighter(game, role="psyker", skills=[skill.key], leadership=10)
        mara, grub = fighter(game, "Mara", body=Body("up", 1, 1)), foe(game, kit=["boltgun"])
        battle(game, vex, mara, grub)
        target = {"self": vex, "ally": mara, "foe": grub}[skill.power.on]
        before = body(game, target), combatant(game, target).jammed
        submit(game, Invoke(vex.id, target.id, power=skill.key))
        return not told(game, events.PerilsStruck) and before != (
            body(game, target),
            combatant(game, target).jammed,
        )

    assert any(changes(seed) for seed in range(20))


@pytest.mark.parametrize("power", ["red_mist", "steady_heart", "mend"])
def test_a_power_for_an_ally_cannot_be_used_on_a_foe(game, grub, power):
    vex = fighter(game, role="psyker", skills=[power])
    battle(game, vex, grub)
    with pytest.raises(Refusal, match="only on an ally"):
        play(game, Invoke(vex.id, grub.id, power=power))


def test_shove_pins_nobody_who_is_fighting_hand_to_hand(game, grub):
    vex, mara = fighter(game, role="psyker", skills=["shove"]), fighter(game, "Mara")
    face_off(game, mara, vex, grub)
    do(game, Fight(mara.id, grub.id), Attack=3, Defence=4)
    do(game, Invoke(vex.id, grub.id, power="shove"), Power=(3, 4))
    assert body(game, grub).marks == ()


@pytest.mark.parametrize("plight", [{"swum": 0.0}, {"body": Body("down", 1)}], ids=["swimming", "down"])
def test_kindle_sets_nobody_alight_who_is_in_the_water_or_down(game, grub, plight):
    vex = fighter(game, role="psyker", skills=["kindle"])
    face_off(game, vex, grub)
    put(game, grub, **plight)
    do(game, Invoke(vex.id, grub.id, power="kindle"), 6, Power=(3, 4))
    assert body(game, grub).marks == ()


def invoke(game, power, target, *faces, **said):
    """Have a psyker pass her test."""
    psyker, _, target = in_freeform(
        game, fighter(game, "Wyrd", "psyker", skills=[power]), foe(game, "Skiv"), target
    )
    do(game, Invoke(psyker.id, target.id, power=power, **said), *faces, Power=(3, 4))
    return target


@pytest.mark.parametrize(
    ("before", "after"), [(Body("down", 1, 1), 2), (Body(flesh_wounds=2), 1), (Body(), 0)]
)
def test_mend_gets_an_ally_up_with_a_flesh_wound_or_takes_one_away(game, before, after):
    nix = invoke(game, "mend", fighter(game, "Nix", body=before))
    assert (nix.body.health, nix.body.flesh_wounds) == ("up", after)
    assert told(game, events.Healed) == [events.Healed(nix.id, got_up=before.health == "down")]


def test_a_daemons_aura_does_not_stop_a_power_at_the_end_of_its_range(game):
    daemon = invoke(game, "firebolt", foe(game, role="daemonette"), 5, range=18)
    assert (rolls(game, "Ward"), daemon.wounds_left) == ([], 1)


@pytest.mark.parametrize("where", ["area", "edge"])
@pytest.mark.parametrize(("power", "spreads"), [("firebolt", False), ("fireball", True)])
def test_only_a_blast_or_a_flame_takes_other_names(game, where, power, spreads):
    psyker, grub, skiv = in_freeform(
        game, fighter(game, role="psyker", skills=[power]), foe(game), foe(game, "Skiv")
    )
    with nullcontext() if spreads else refused("touches only its target"):
        do(game, Invoke(psyker.id, grub.id, power=power, **{where: (skiv.id,)}), 1, Power=(3, 4))
        assert [each.victim for each in told(game, events.Struck)] == [grub.id, skiv.id]


@pytest.mark.parametrize(
    ("power", "state", "tests"),
    [("shove", Body(), 1), ("shove", DOWN, 0), ("fog_the_mind", marked("pinned"), 0)],
)
def test_a_shove_that_pins_a_foe_at_an_edge_may_send_her_over(game, power, state, tests):
    psyker, grub = in_freeform(game, fighter(game, role="psyker", skills=[power]), foe(game, body=state))
    grub.change(stance=Stance(brink="ledge"))
    do(game, Invoke(psyker.id, grub.id, power=power), 1, Power=(3, 4))
    assert len(rolls(game, "Footing")) == tests
