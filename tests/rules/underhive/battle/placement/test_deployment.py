import pytest

from rules.underhive.battle.field import squares
from rules.underhive.battle.state.actors import everyone
from rules.underhive.records import Territory
from tests.rules.underhive.battle.scenarios.staged import begin
from tests.rules.underhive.builders import combatant, fighter, foe, gang


@pytest.fixture
def grub(game):
    return foe(game)


def test_four_gangs_start_within_four_metres_of_four_edges(game):
    fighters = [fighter(game, name, of=gang(game, name)) for name in ("North", "South", "West", "East")]
    begin(game, fighters, "gang_fight")
    (_, north), (_, south), (west, _), (east, _) = (combatant(game, each).at for each in fighters)
    assert max(north, 31 - south, west, 25 - east) < 4


@pytest.mark.parametrize(("land", "level"), [("tunnels", 0), ("vents", 1)])
def test_tunnels_and_vents_bring_three_fighters_forward(game, grub, land, level):
    fighters = [fighter(game, f"Vex {n}") for n in range(4)]
    game.put(Territory(game.new_id(), fighters[0].gang, land))
    battle = begin(game, [*fighters, grub], "gang_fight", "foundry")
    sneaks = [each for each in everyone(game, battle.id) if each.state.hidden]
    assert [each.terrain.tiles[each.at].level for each in sneaks] == [level] * 3
    assert all(squares.apart(each.at, combatant(game, grub).at) > 8 for each in sneaks)
