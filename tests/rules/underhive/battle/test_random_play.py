"""Whatever the fighters carry and their players try, a battle ends, and leaves everyone in order."""

import random

import pytest

from rules import choices
from rules.errors import Refusal
from rules.play import Play
from rules.underhive import injuries
from rules.underhive.battle.combat import weapons
from rules.underhive.battle.setup import starting
from rules.underhive.battle.state.records import Battle, Combatant, Stance
from rules.underhive.battle.turn import fighter_actions
from rules.underhive.records import Body, Fighter
from tests.rules.underhive.builders import asked, change, fighter, gang, new_game, now, submit

MOST_DEEDS = 3000


def muster(game, pick):
    catalogue = game.catalogue
    powers = [key for key, skill in catalogue.skills.items() if skill.power]
    for number in range(pick.randint(2, 7)):
        made = fighter(
            game,
            f"Fighter {number}",
            pick.choice(["psyker", "heavy", "leader", pick.choice(list(catalogue.roles))]),
            of=gang(game, f"Gang {number % 3}"),
            kit=pick.sample(list(catalogue.items), 5),
            skills=dict.fromkeys(pick.sample(list(catalogue.skills), 4) + pick.sample(powers, 2)),
            character=pick.random() < 0.5,
        )
        injuries.wound(game, made, pick.choice(list(catalogue.injuries)))
    return list(game.all(Fighter))


def any_deed(game, battle, pick):
    me = game.get(Fighter, pick.choice(battle.up))
    present = [each.id for each in game.under(Combatant, battle.id) if each.present]
    aim = {"target": pick.choice(present), "range": pick.choice([None, 1, 4, 12, 30])}
    near = {"area": (pick.choice(present),), "edge": (pick.choice(present),)} if pick.random() < 0.2 else {}
    guns = [gun.key for gun in weapons.guns(me, game.catalogue)]
    stance = Stance(pick.choice(["none", "heavy"]), *(pick.random() < 0.5 for _ in range(3)))
    return pick.choice(
        [
            fighter_actions.Wait(me.id),
            fighter_actions.Flee(me.id) if pick.random() < 0.1 else fighter_actions.Fight(me.id, **aim),
            fighter_actions.Move(me.id, pick.choice(["walk", "run", "brace"]), stance),
            fighter_actions.Fire(me.id, **aim, **near, gun=pick.choice([None, *guns])),
            fighter_actions.Invoke(me.id, **aim, **near, power=pick.choice(me.skills or ["jinx"])),
        ]
    )


def step(game, battle, pick):
    """Return the game after one more try. A refusal leaves it as it was, and an answer is never refused."""
    fork = Play(game, game.catalogue, game.now, game.dice)
    if waiting := asked(game):
        choices.answer(fork, waiting[0], pick.choice(waiting[0].options).key)
        return fork
    try:
        submit(fork, any_deed(fork, battle, pick))
    except Refusal:
        return game
    return fork


@pytest.mark.parametrize("seed", range(60))
def test_a_battle_played_at_random_ends_cleanly(seed):
    pick = random.Random(seed)
    game = new_game(seed=seed, initiative=pick.choice(["blocks", "strict"]))
    battle = starting.start(game, muster(game, pick))
    # Every other battle is a campaign's, with bottle tests.
    change(game, battle, turn=seed % 2 or None)
    for _ in range(MOST_DEEDS):
        battle = now(game, battle)
        if battle.over and not asked(game):
            break
        assert asked(game) or all(game.get(Combatant, id).present for id in battle.up)
        assert all(
            each.id in game.get(Combatant, id).foes for each in game.all(Combatant) for id in each.foes
        )
        game = step(game, battle, pick)
    assert [each.over for each in game.all(Battle)] == [True]
    assert not game.all(Combatant)
    assert {(each.battle, each.body) for each in game.all(Fighter)} == {(None, Body())}
