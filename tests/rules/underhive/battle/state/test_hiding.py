import pytest

from rules.errors import Refusal
from rules.underhive.battle.field.squares import parse
from rules.underhive.battle.planning import autopilot
from rules.underhive.battle.state import events
from rules.underhive.battle.state.actors import Actor
from rules.underhive.battle.state.orders import StandingOrders
from rules.underhive.battle.turn.fighter_actions import Fight, Fire, GoOnOverwatch, Hide, Search, Wait
from tests.rules.underhive.battle.maps import arena, do, next_round, public, put, run, walk
from tests.rules.underhive.builders import combatant, face_off, fighter, foe, new_game, told

CRATES = {"A2:E2": "o"}


@pytest.fixture
def vex(game):
    return fighter(game, kit=["lasgun"])


@pytest.fixture
def grub(game):
    return foe(game, kit=["autogun", "frag"])


def test_hiding_needs_cover_and_the_whole_turn(game, vex, grub):
    arena(game, {vex: "H1", grub: "A12"}, CRATES)
    with pytest.raises(Refusal, match="needs cover"):
        do(game, Hide(vex.id))
    do(game, walk(vex, "E1"))
    with pytest.raises(Refusal, match="whole turn"):
        do(game, Hide(vex.id))


@pytest.mark.parametrize("attack", [Fire, Fight])
def test_a_hidden_fighter_cannot_be_attacked(game, vex, grub, attack):
    arena(game, {vex: "A1", grub: "A8"}, CRATES)
    do(game, Hide(vex.id))
    with pytest.raises(Refusal, match="is hidden"):
        do(game, attack(grub.id, vex.id))


@pytest.mark.parametrize(("square", "hidden"), [("A4", True), ("B3", False)])
def test_she_is_noticed_from_strictly_closer_than_the_observers_initiative(game, vex, grub, square, hidden):
    arena(game, {vex: "A1", grub: "A6"}, CRATES)
    do(game, Hide(vex.id))
    do(game, walk(grub, square))
    assert combatant(game, vex).hidden == hidden


@pytest.mark.parametrize(
    ("move", "square", "hidden"), [(walk, "E1", True), (run, "E1", False), (walk, "A5", False)]
)
def test_she_stays_hidden_while_she_walks_in_cover(game, vex, grub, move, square, hidden):
    arena(game, {vex: "A1", grub: "A20"}, CRATES)
    put(game, vex, hidden=True)
    do(game, move(vex, square))
    assert combatant(game, vex).hidden == hidden
    assert any(isinstance(event, events.Went) for event, _ in public(game)) != hidden


def test_a_shot_gives_her_away(game, vex, grub):
    arena(game, {vex: "A1", grub: "A20"}, CRATES)
    put(game, vex, hidden=True)
    do(game, Fire(vex.id, grub.id), Hit=2)
    assert told(game, events.Revealed) == [events.Revealed(vex.id, None, parse("A1"))]


@pytest.mark.parametrize(("edge", "hidden"), [(3, True), (4, False)])
def test_a_blast_shows_a_hidden_fighter_only_if_it_hits_her(game, vex, grub, edge, hidden):
    arena(game, {grub: "A7", vex: "A1"}, CRATES)
    put(game, vex, hidden=True)
    do(game, Fire(grub.id, grub.id, gun="frag:0", square=parse("A3")), 1, Hit=4, Edge=edge)
    assert combatant(game, vex).hidden == hidden
    assert any(roll.label == "Edge" for _, rolls in public(game) for roll in rolls) is False


def test_rivals_cannot_tell_a_hidden_watcher_who_holds_fire_from_nobody_there():
    def story(square, deed):
        game = new_game()
        vex, grub = fighter(game, kit=["lasgun"]), foe(game, kit=["autogun"])
        game.put(StandingOrders(game.new_id(), vex.id, overwatch="hold fire"))
        arena(game, {vex: square, grub: "A10"}, CRATES | {"T2": "o"})
        put(game, vex, hidden=True)
        do(game, deed(vex.id))
        choice = autopilot.choose(Actor(game, grub.id))
        do(game, run(grub, "H8"))
        return public(game), choice

    assert story("A1", GoOnOverwatch) == story("T1", Wait)


def test_she_cannot_start_hiding_and_overwatch_in_one_turn(game, vex, grub):
    arena(game, {vex: "A1", grub: "A20"}, CRATES)
    with pytest.raises(Refusal, match="Without Ambush"):
        do(game, GoOnOverwatch(vex.id, hide=True))


def test_in_freeform_she_hides_behind_stated_cover_until_a_foe_comes_close(game, vex, grub):
    face_off(game, vex, grub)
    with pytest.raises(Refusal, match="needs cover"):
        do(game, Hide(vex.id))
    do(game, Hide(vex.id, "heavy"))
    do(game, Wait(next(id for id in Actor(game, vex.id).battle.up)))
    do(game, Search(grub.id, vex.id, 3))
    with pytest.raises(Refusal, match="is hidden"):
        do(game, Fire(grub.id, vex.id))
    do(game, Search(grub.id, vex.id, 2))
    do(game, Fire(grub.id, vex.id), Hit=1)


def test_railings_that_she_can_hide_behind_keep_her_hidden_as_she_walks(game, vex, grub):
    arena(game, {vex: "P10", grub: "A20"}, {"A10:AD13": "~", "P10:P13": "+"})
    do(game, Hide(vex.id))
    next_round(game)
    do(game, walk(vex, "P12"))
    assert combatant(game, vex).hidden
