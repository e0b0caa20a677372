import pytest

from rules.underhive.battle.field.liquids import River
from rules.underhive.battle.state import events
from rules.underhive.battle.state.records import Stance
from rules.underhive.battle.turn.fighter_actions import Fire, Move
from rules.underhive.records import Body
from tests.rules.underhive.battle.actors import in_freeform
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


@pytest.mark.parametrize(
    ("gun", "faces", "ignites"),
    [("autogun", (1, 2), True), ("autogun", (2, 1), False), ("frag", (1,), False)],
)
def test_only_a_one_on_the_first_die_of_a_gun_ignites_it_and_that_pins_nobody(game, gun, faces, ignites):
    vex, grub = in_freeform(
        game, fighter(game, kit=[gun], skills=["rapid_fire"]), foe(game), river=River("sewage", gas=2)
    )
    vex.change(stance=Stance("partial", from_river=2))
    do(game, Fire(vex.id, grub.id), 3, Hit=faces)
    assert (told(game, events.GasIgnited), vex.body) == ([events.GasIgnited(vex.id)] * ignites, Body())
