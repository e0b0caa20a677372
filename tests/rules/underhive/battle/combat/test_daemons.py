"""A daemon is a hard fight for three starting fighters, who shoot until it reaches them."""

import pytest

from rules.underhive.battle.setup import starting
from rules.underhive.battle.state.records import Combatant
from rules.underhive.battle.turn.fighter_actions import Fight, Fire
from tests.rules.underhive.builders import fighter, foe, new_game, now, submit

FIGHTS = 50


def daemon_wins(role, seed):
    game = new_game(seed=seed)
    gangers = [fighter(game, kit=kit) for kit in (["lasgun"], ["autogun"], ["sword", "autopistol"])]
    count = game.dice.total(2, "Nurglings") if role == "nurgling" else 1
    battle = starting.start(game, gangers + [foe(game, role=role) for _ in range(count)])
    while not (battle := now(game, battle)).over:
        standing = [each for each in game.under(Combatant, battle.id) if each.standing]
        if len({each.side for each in standing}) < 2:
            return all(each.side != gangers[0].gang for each in standing)
        me = game.get(Combatant, battle.up[0])
        target = me.foes[0] if me.foes else next(each.id for each in standing if each.side != me.side)
        shoots = me.side == gangers[0].gang and not (me.foes or me.jammed)
        submit(game, (Fire if shoots else Fight)(me.id, target, range=6))
    return battle.winner != gangers[0].gang


@pytest.mark.parametrize("role", ["daemonette", "pink_horror", "nurgling", "warp_beast"])
def test_a_daemon_beats_three_gangers_now_and_then_but_not_usually(role):
    assert 0.1 <= sum(daemon_wins(role, seed) for seed in range(FIGHTS)) / FIGHTS <= 0.5
