import pytest

from rules.errors import Refusal
from rules.underhive.battle.state.records import Stance
from rules.underhive.battle.turn.fighter_actions import Fight, Hide, Invoke, Move
from tests.rules.underhive.battle.maps import arena, do, put
from tests.rules.underhive.builders import combatant, fighter, foe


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
