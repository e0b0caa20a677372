"""Nothing that a rival can work out tells her where a hidden fighter is."""

import pytest

from rules.dice import RandomDice, ScriptedDice
from rules.underhive.battle.setup import starting
from rules.underhive.battle.setup.staging import Setup
from rules.underhive.battle.state import positions
from rules.underhive.battle.state.actors import Actor
from tests.rules.underhive.battle.maps import arena, put
from tests.rules.underhive.builders import combatant, fighter, foe, new_game


@pytest.mark.parametrize(("scenario", "skills"), [("ambush", []), ("gang_fight", ["infiltration"])])
def test_hiding_places_follow_the_hidden_dice_alone(scenario, skills):
    def squares(public, hidden):
        game = new_game(seed=public)
        game.hidden_dice = RandomDice(hidden)
        lurkers = [fighter(game, name, skills=skills) for name in ("Vex", "Nix", "Moth")]
        starting.start(game, [*lurkers, foe(game)], setup=Setup(scenario, "foundry"))
        assert all(combatant(game, each).hidden for each in lurkers)
        return frozenset(combatant(game, each).at for each in lurkers)

    assert len({squares(1, hidden) for hidden in range(4)}) == 4
    assert squares(1, 0) == squares(2, 0)


@pytest.mark.parametrize("hidden", [False, True])
def test_a_hidden_fighter_casts_no_shadow_in_the_warp(game, hidden):
    vex, grub = fighter(game, role="psyker"), foe(game)
    hybrid = foe(game, "Kith", "half_genestealer", skills=game.catalogue.categories["mutation"].skills)
    arena(game, {vex: "A1", grub: "A12", hybrid: "F1"})
    put(game, hybrid, hidden=hidden)
    assert positions.in_shadow(Actor(game, vex.id), Actor(game, grub.id), None) is not hidden


def test_an_infiltrator_does_not_steer_by_a_hidden_foe():
    def squares(vex_rolls):
        game = new_game(seed=1)
        game.hidden_dice = ScriptedDice(vex_rolls, 1)
        both = [fighter(game, skills=["infiltration"]), foe(game, skills=["infiltration"])]
        starting.start(game, both, setup=Setup(field="foundry"))
        assert all(combatant(game, each).hidden for each in both)
        return [combatant(game, each).at for each in both]

    (vex, grub), (vex_again, grub_again) = squares(1), squares(9)
    assert vex != vex_again
    assert grub == grub_again
