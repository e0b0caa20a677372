import pytest

from rules.errors import Refusal
from rules.underhive.battle.field.squares import parse
from rules.underhive.battle.planning import autopilot
from rules.underhive.battle.state import events, hiding
from rules.underhive.battle.state.actors import Actor
from rules.underhive.battle.state.orders import StandingOrders
from rules.underhive.battle.turn.fighter_actions import Fight, Fire, GoOnOverwatch, Hide, Search, Wait
from rules.underhive.records import Body
from tests.rules.underhive.battle.actors import DOWN, in_freeform, on_map, refused
from tests.rules.underhive.battle.maps import arena, do, next_round, public, put, run, walk
from tests.rules.underhive.builders import combatant, face_off, fighter, foe, gang, new_game, told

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


@pytest.mark.parametrize(
    ("kit", "skills", "metres"),
    [([], ["sneak_up"], 1.5), (["infra_goggles"], [], 6), (["bio_scanner"], [], 9)],
)
def test_goggles_and_scanners_multiply_the_distance_and_sneak_up_halves_it(game, kit, skills, metres):
    vex, grub = in_freeform(game, fighter(game, kit=kit), foe(game, skills=skills))
    assert (hiding.notices(vex, grub, metres - 0.1), hiding.notices(vex, grub, metres)) == (True, False)


def test_a_hidden_fighters_secrets_go_to_every_gang_on_her_side(game):
    ally = fighter(game, "Scum", of=gang(game, "Strays"))
    vex, _, scum = in_freeform(game, fighter(game), foe(game), ally)
    scum.change(side=vex.state.side)
    assert {*hiding.insiders(game, vex.state)} == {vex.state.side, ally.gang}


def test_she_cannot_hide_from_a_foe_who_is_close_enough_to_notice_but_a_friend_is_no_matter(game):
    vex, _, grub = on_map(
        game, {fighter(game): "B2", fighter(game, "Nix"): "A2", foe(game): "B5"}, {"B3": "o"}
    )
    hiding.require_able(vex)
    grub.change(at=parse("B4"))
    with refused("Grub is close enough to notice"):
        hiding.require_able(vex)


@pytest.mark.parametrize(
    ("way", "state", "stays"),
    [
        ("C2 D2 E2 F2", Body(), False),
        ("C2 D2 E2 F2", DOWN, True),
        ("A2 B2", Body(), True),
        ("C2 D2", DOWN, False),
        ("D2 E2 F2", DOWN, True),
    ],
)
def test_she_must_end_in_cover_and_cross_no_open_ground_that_a_standing_foe_sees(game, way, state, stays):
    screen = {"A3": "o", "G3": "o", "A25:AC25": "#"}
    vex, _, _ = on_map(
        game, {fighter(game): "B2", foe(game, body=state): "D15", fighter(game, "Nix"): "D9"}, screen
    )
    assert hiding.stays_in_cover(vex, [parse(each) for each in way.split()]) == stays


def test_only_a_hidden_foe_can_be_searched_for(game):
    vex, nix, grub = in_freeform(game, fighter(game), fighter(game, "Nix"), foe(game))
    nix.change(hidden=True)
    for each in (nix, grub):
        with refused(f"{each.name} isn't hiding from Vex"):
            hiding.require_searchable(vex, each)
