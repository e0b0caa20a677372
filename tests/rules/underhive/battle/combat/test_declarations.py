"""What the journal keeps so that an attack can be played again."""

from rules.underhive.battle.combat import declarations
from rules.underhive.battle.combat.action_base import TargetedAction
from rules.underhive.battle.combat.declarations import Declared, Resumed
from rules.underhive.battle.state.records import Stance, Watch
from rules.underhive.battle.turn.fighter_actions import Fire, Move
from tests.rules.underhive.battle.actors import in_freeform, on_map
from tests.rules.underhive.battle.maps import walk
from tests.rules.underhive.builders import fighter, foe, play


def kept(game):
    kinds = declarations.Declared, declarations.Resumed
    return [(each.event, each.audience) for each in game.events if isinstance(each.event, kinds)]


def test_an_attack_by_hand_in_freeform_is_kept_once_and_a_move_is_not(game):
    vex, grub = in_freeform(game, fighter(game, kit=["lasgun"]), foe(game))
    play(game, Move(vex.id, "walk", Stance()))
    play(game, shot := Fire(vex.id, grub.id), 1)
    assert kept(game) == [(Declared(shot, automatic=False), None)]


def test_a_shot_from_overwatch_is_kept_and_for_the_gm_alone_the_move_that_drew_it(game):
    vex, grub = in_freeform(game, fighter(game), foe(game, kit=["lasgun"]))
    grub.change(watch=Watch(range=9))
    play(game, move := Move(vex.id, "walk", Stance()), 1)
    assert kept(game) == [
        (Declared(TargetedAction(grub.id, vex.id, 9), automatic=True), None),
        (Resumed(), None),
        (Declared(move, automatic=False), ()),
    ]


def test_nothing_is_kept_on_a_map(game):
    vex, grub = on_map(game, {fighter(game, kit=["lasgun"]): "A1", foe(game, kit=["lasgun"]): "A9"})
    grub.change(watch=Watch("north"))
    play(game, walk(vex, "A2"), 1)
    play(game, Fire(vex.id, grub.id), 1)
    assert kept(game) == []
