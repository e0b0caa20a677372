"""The list of acts and the commands agree, whatever the battle has come to."""

import random

import pytest

from rules import choices
from rules.errors import Refusal
from rules.play import Play
from rules.underhive.battle.planning import autopilot, steps
from rules.underhive.battle.rounds import flow
from rules.underhive.battle.setup import starting
from rules.underhive.battle.setup.staging import Setup
from rules.underhive.battle.simulation import gangs, legality
from rules.underhive.battle.state import events
from rules.underhive.battle.state.actors import Actor
from rules.underhive.battle.state.orders import Goal, Plan, Step
from rules.underhive.battle.state.records import Body
from rules.underhive.battle.turn import fighter_actions, legal_actions
from rules.underhive.catalogue import Skill
from tests.rules.underhive.battle.maps import arena, do, loaded, put, walk
from tests.rules.underhive.builders import (
    asked,
    battle,
    combatant,
    fighter,
    foe,
    new_game,
    now,
    told,
    up,
)

FRENZIED = Body(marks=("frenzied",))


def listed(actor):
    yield from (
        *legal_actions.moves(actor),
        *legal_actions.charges(actor),
        *legal_actions.others(actor),
        *legal_actions.searches(actor),
    )
    for means in legal_actions.means(actor):
        family = legal_actions.powers if isinstance(means, Skill) else legal_actions.shots
        for band in legal_actions.bands(actor, means):
            yield from family(actor, means, band.metres)


def refusal(game, action):
    try:
        flow.submit(Play(game, game.catalogue, game.now, game.dice), action)
    except Refusal as error:
        return str(error)
    return ""


@pytest.mark.parametrize("field", ["", "random"])
@pytest.mark.parametrize("seed", range(6))
def test_a_command_accepts_each_legal_act_and_refuses_the_rest_for_the_reason_listed(seed, field):
    pick, game = random.Random(seed), new_game(seed=seed)
    fighters = [each for name in ("Red", "Blue") for each in gangs.mixed(game, name, 3, pick)]
    setup = Setup(
        pick.choice(["gang_fight", "scavengers", "ambush"]), field, river=pick.choice(["", "rolled"])
    )
    fight = starting.start(game, fighters, setup=setup)
    put(game, fighters[0], body=FRENZIED)
    tried = 0
    for _ in range(14):
        if (fight := now(game, fight)).over:
            break
        if asked(game):
            choices.answer(game, asked(game)[0], asked(game)[0].default)
            continue
        actor = Actor(game, pick.choice(fight.up))
        every = list(listed(actor))
        for act in pick.sample(every, min(8, len(every))):
            assert refusal(game, act.action) == act.refusal, act
            tried += 1
        for step in autopilot.choose(actor):
            try:
                first, *_ = steps.actions_for(actor, step)
            except Refusal:
                continue
            assert refusal(game, first) == "", step
        flow.submit(game, pick.choice([*legal_actions.legal(every), fighter_actions.Wait(actor.id)]))
        assert not list(legality.faults(game, now(game, fight)))
    assert tried


def test_a_frenzied_fighter_is_listed_no_shot_at_a_foe_whom_she_could_charge(game):
    vex, grub = fighter(game, kit=["lasgun"], body=FRENZIED), foe(game)
    battle(game, vex, grub)
    actor = Actor(game, vex.id)
    [gun] = legal_actions.means(actor)
    legal = [
        shot.range
        for band in legal_actions.bands(actor, gun)
        for shot in legal_actions.legal(legal_actions.shots(actor, gun, band.metres))
    ]
    assert legal
    assert all(metres > 8 for metres in legal)
    for metres in (None, 8):
        assert "must charge a foe within 8 m" in refusal(game, fighter_actions.Fire(vex.id, grub.id, metres))
    flow.plan(game, now(game, actor.battle), {vex.id: Plan((Step("shoot"),))})
    assert told(game, events.PlanFailed)


@pytest.mark.parametrize("health", ["down", "out"])
def test_nothing_is_legal_for_a_fighter_who_is_down_or_out(game, health):
    battle(game, vex := fighter(game, kit=["lasgun"]), foe(game))
    put(game, vex, body=Body(health=health))
    assert not list(legal_actions.legal(listed(Actor(game, vex.id))))


@pytest.mark.parametrize("gait", ["walk", "run"])
@pytest.mark.parametrize(("signs", "why"), [({"D5:F5": "X"}, "best cover"), ({}, "no cover")])
def test_a_move_to_cover_that_goes_nowhere_is_refused_and_keeps_the_turn(game, gait, signs, why):
    arena(game, {(vex := fighter(game)): "E4", foe(game): "E20"}, signs)
    move = walk(vex, Goal("cover"), gait)
    with pytest.raises(Refusal, match=why):
        do(game, move)
    assert (up(game), combatant(game, vex).gait) == (["Vex"], "still")
    assert move not in legal_actions.legal(legal_actions.moves(Actor(game, vex.id)))


def test_in_freeform_autopilot_goes_looking_for_a_hidden_foe(game):
    fight = battle(game, vex := fighter(game, kit=["lasgun"]), grub := foe(game))
    put(game, grub, hidden=True)
    with loaded(game):
        flow.set_autopilot(game, fight, [vex.id], on=True)
    assert (combatant(game, grub).hidden, up(game)) == (False, ["Grub"])
