import pytest

from rules.errors import Refusal
from rules.underhive.battle import events
from rules.underhive.battle.actors import Actor
from rules.underhive.battle.deeds import Fight, Fire, GoOnOverwatch, Hide, Move, Search, Wait
from rules.underhive.battle.field.squares import parse
from rules.underhive.battle.pace import autopilot
from rules.underhive.battle.pace.orders import Reflexes
from rules.underhive.battle.records import Stance
from tests.rules.underhive.battle.maps import arena, at, do, need, next_round, public, put, run, walk
from tests.rules.underhive.builders import battle, body, combatant, face_off, fighter, foe, new_game, told, up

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


def test_overwatch_fires_partway_through_a_move_and_stops_it(game, vex, grub):
    arena(game, {vex: "E1", grub: "A10"}, {"A9:C9": "#", "G9:J9": "#"})
    do(game, GoOnOverwatch(vex.id, "south"))
    do(game, run(grub, "I10"), Hit=4, Wound=1)
    assert at(game, grub) in ("D10", "E10", "F10")
    assert (need(game, "Hit"), body(game, grub).marks, combatant(game, vex).watch) == (
        "4+",
        ("pinned",),
        None,
    )


def test_a_missed_mover_goes_on(game, vex, grub):
    arena(game, {vex: "E1", grub: "A10"})
    do(game, GoOnOverwatch(vex.id, "south"))
    do(game, run(grub, "I10"), Hit=2)
    assert at(game, grub) == "I10"


def test_overwatch_sees_nothing_outside_its_cone_and_lapses_with_her_next_turn(game, vex, grub):
    arena(game, {vex: "E1", grub: "A10"})
    do(game, GoOnOverwatch(vex.id, "east"))
    do(game, run(grub, "I10"))
    next_round(game)
    assert combatant(game, vex).watch is None


def test_overwatch_can_stop_a_charge(game, vex, grub):
    arena(game, {vex: "E1", grub: "E9"})
    do(game, GoOnOverwatch(vex.id))
    do(game, Fight(grub.id, vex.id), Hit=5, Wound=1)
    assert not told(game, events.Fought)


@pytest.mark.parametrize(
    ("order", "square", "fires"),
    [
        ("anyone", "E20", True),
        ("short range", "E20", False),
        ("short range", "E14", True),
        ("chargers", "E14", False),
    ],
)
def test_a_standing_order_picks_the_overwatch_target(game, vex, grub, order, square, fires):
    game.put(Reflexes(game.new_id(), vex.player, overwatch=order))
    arena(game, {vex: "E1", grub: square})
    do(game, GoOnOverwatch(vex.id))
    do(game, walk(grub, "E2"), 2)
    assert bool(told(game, events.OpenedFire)) == fires


def test_she_can_wait_for_one_foe(game, vex, grub):
    skiv = foe(game, "Skiv")
    arena(game, {vex: "E1", grub: "E12", skiv: "G12"})
    do(game, GoOnOverwatch(vex.id, quarry=skiv.id))
    do(game, run(grub, "E8"))
    do(game, run(skiv, "G8"), Hit=2)


def test_rivals_cannot_tell_a_hidden_watcher_who_holds_fire_from_nobody_there():
    def story(square, deed):
        game = new_game()
        vex, grub = fighter(game, kit=["lasgun"]), foe(game, kit=["autogun"])
        game.put(Reflexes(game.new_id(), vex.id, overwatch="hold fire"))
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


@pytest.mark.parametrize("deed", [lambda grub, vex: Move(grub, "walk", Stance()), Fight])
def test_in_freeform_overwatch_fires_at_whoever_moves_or_charges(game, vex, grub, deed):
    battle(game, vex, grub, foe(game, "Lookout"))
    do(game, GoOnOverwatch(vex.id))
    do(game, deed(grub.id, vex.id), Hit=4, Wound=1)
    assert (body(game, grub).marks, up(game)) == (("pinned",), ["Lookout"])
