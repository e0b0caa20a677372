import pytest

from rules.underhive.battle.field.liquids import River
from rules.underhive.battle.state import events
from rules.underhive.battle.state.records import Stance
from rules.underhive.battle.turn.fighter_actions import Fire, Move
from tests.rules.underhive.battle.consequences.rivers.banks import RIVER
from tests.rules.underhive.battle.maps import (
    arena,
    do,
    need,
)
from tests.rules.underhive.builders import battle, fighter, foe, told


@pytest.fixture
def vex(game):
    return fighter(game, kit=["lasgun", "frag"])


@pytest.mark.parametrize(
    ("square", "cover", "face", "ignites"),
    [("B8", "C8", 1, True), ("B8", "C8", 2, False), ("B7", "C7", 1, False), ("B8", "T1", 1, False)],
)
def test_a_one_fired_from_cover_in_gas_is_a_strength_three_hit(game, vex, square, cover, face, ignites):
    arena(game, {vex: square, (grub := foe(game)): "B16"}, RIVER | {cover: "o"}, river=River("sewage", gas=2))
    do(game, Fire(vex.id, grub.id), 1, Hit=face)
    assert need(game, "Wound") == ("4+" if ignites else None)


@pytest.mark.parametrize(("metres", "ignites"), [(3, True), (4, False)])
def test_in_freeform_gas_reaches_as_far_as_her_player_says_she_is(game, vex, metres, ignites):
    battle(game, vex, grub := foe(game), river=River("sewage", gas=3))
    do(game, Move(vex.id, "walk", Stance("partial", from_river=metres)))
    do(game, Fire(vex.id, grub.id), 1)
    assert bool(told(game, events.GasIgnited)) == ignites
