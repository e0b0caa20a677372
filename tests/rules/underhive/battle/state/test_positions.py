import pytest

from rules.errors import Refusal
from rules.underhive.battle.field.liquids import River
from rules.underhive.battle.field.squares import parse
from rules.underhive.battle.state import events, positions
from rules.underhive.battle.state.actors import friends
from rules.underhive.battle.state.positions import Drop
from rules.underhive.battle.state.records import Cloud, Situation, Stance
from rules.underhive.battle.turn.fighter_actions import Fight, Fire, Invoke
from tests.rules.underhive.battle.actors import DOWN, engage, in_freeform, marked, on_map
from tests.rules.underhive.battle.maps import (
    arena,
    do,
    need,
    public,
    put,
    rolls,
)
from tests.rules.underhive.builders import change, fighter, foe, new_game, told


@pytest.fixture
def vex(game):
    return fighter(game, kit=["lasgun", "frag", "smoke", "choke"])


@pytest.fixture
def grub(game):
    return foe(game, kit=["autogun"])


def test_range_and_cover_come_from_the_map(game, vex, grub):
    arena(game, {vex: "A1", grub: "A14"}, {"A13": "X"})
    do(game, Fire(vex.id, grub.id), Hit=4, Wound=4, Cover=4)
    assert (need(game, "Hit"), need(game, "Cover")) == ("4+", "4+")


@pytest.mark.parametrize(
    ("square", "signs", "deed", "why"),
    [
        ("A9", {"A5": "#"}, {}, "can't see Grub"),
        ("A26", {}, {"gun": "lasgun:0"}, "25.0 m away, and the lasgun reaches 24 m"),
        ("A9", {}, {"cover": "none"}, "The map settles"),
    ],
)
def test_a_shot_that_the_map_rules_out_is_refused(game, vex, grub, square, signs, deed, why):
    arena(game, {vex: "A1", grub: square}, signs)
    with pytest.raises(Refusal, match=why):
        do(game, Fire(vex.id, grub.id, **deed))


@pytest.mark.parametrize(("square", "tests"), [("C9", True), ("D9", False)])
def test_only_an_ally_within_two_metres_allows_a_pinning_test(game, vex, grub, square, tests):
    arena(game, {vex: "A1", grub: "A9", foe(game, "Skiv"): square})
    do(game, Fire(vex.id, grub.id), 3)
    assert bool(rolls(game, "Pinning")) == tests


@pytest.mark.parametrize(("square", "leadership"), [("G1", 8), ("H1", 7)])
def test_a_leader_lends_her_leadership_within_six_metres(game, grub, square, leadership):
    witch = fighter(game, role="psyker")
    arena(game, {witch: "A1", grub: "A9", fighter(game, "Boss", "leader"): square})
    do(game, Invoke(witch.id, grub.id, power="firebolt"), Power=(5, 6))
    assert told(game, events.Cast)[0].leadership == leadership


def test_the_top_of_a_ladder_is_higher_ground(game, vex, grub):
    arena(game, {vex: "A1", grub: "A3"}, {"A2": "H", "A3": "1"})
    do(game, Fight(vex.id, grub.id), 3)
    assert told(game, events.Fought)[0].scores == (4, 4)


def test_a_pinning_test_does_not_show_that_a_hidden_friend_is_near():
    def story(square):
        game = new_game()
        vex, grub, skiv = fighter(game, kit=["lasgun"]), foe(game), foe(game, "Skiv")
        arena(game, {vex: "A1", grub: "A9", skiv: square})
        put(game, skiv, hidden=True)
        do(game, Fire(vex.id, grub.id), 1, Hit=4)
        return public(game)

    assert story("C9") == story("T9")


def test_a_leadership_test_does_not_show_that_a_hidden_leader_is_near(game, grub):
    witch, boss = fighter(game, role="psyker"), fighter(game, "Boss", "leader")
    arena(game, {witch: "A1", grub: "A9", boss: "C1"})
    put(game, boss, hidden=True)
    do(game, Invoke(witch.id, grub.id, power="firebolt"), Power=(5, 6))
    assert told(game, events.Cast)[0].leadership == 7


@pytest.mark.parametrize(
    ("last_said", "said", "near"),
    [(True, None, True), (False, None, False), (True, False, False), (False, True, True)],
)
def test_in_freeform_an_ally_is_near_as_the_attacker_says_or_else_as_the_target_said(
    game, last_said, said, near
):
    _, grub = in_freeform(game, fighter(game), foe(game))
    grub.change(stance=Stance(ally_near=last_said))
    assert positions.situation(grub, ally_near=said) == Situation(None, "none", near, True, False, False)


def test_in_freeform_a_hidden_ally_is_never_near(game):
    _, grub = in_freeform(game, fighter(game), foe(game))
    grub.change(stance=Stance(ally_near=True))
    friends(grub)[0].change(hidden=True)
    assert not positions.situation(grub).ally_near


@pytest.mark.parametrize(
    ("skills", "mate", "near"),
    [
        (["brood_telepathy"], "genestealer", True),
        (["brood_telepathy"], "ganger", False),
        ([], "genestealer", False),
    ],
)
def test_brood_telepathy_needs_one_of_the_brood(game, skills, mate, near):
    _, grub, _ = in_freeform(game, fighter(game), foe(game, skills=skills), foe(game, "Mate", mate))
    assert positions.situation(grub).ally_near == near


def test_in_freeform_smoke_round_either_fighter_is_between_them(game):
    vex, grub, skiv = in_freeform(game, fighter(game), foe(game, body=marked("in_smoke")), foe(game, "Skiv"))
    pairs = (vex, grub), (grub, vex), (vex, skiv)
    assert [positions.situation(target, by=by).smoke for by, target in pairs] == [True, True, False]


@pytest.mark.parametrize(
    ("cloud", "barriers", "smoke"),
    [
        ("H9", {}, True),
        ("I9", {}, False),
        ("H9", {"G1:G20 east": "wall"}, False),
        ("G9", {"F7:J7 south": "wall", "F10:J10 south": "wall"}, True),
    ],
)
def test_smoke_reaches_a_line_of_fire_from_two_metres_but_not_through_a_wall(game, cloud, barriers, smoke):
    vex, grub = on_map(
        game,
        {fighter(game): "F3", foe(game): "F15"},
        barriers=barriers,
        clouds=(Cloud(parse(cloud), "smoke", 0),),
    )
    line = positions.line_of_fire(vex, grub)
    assert (line.smoke, line.ally_near) == (smoke, False)


def test_smoke_in_a_room_hides_only_the_lines_that_cross_the_room(game):
    room = {"K11:M13": "wall"}
    vex, _ = on_map(
        game, {fighter(game): "A1", foe(game): "A9"}, barriers=room, clouds=(Cloud(parse("L12"), "smoke", 0),)
    )
    lines = [("F8", "R16"), ("R16", "F8"), ("F14", "R14"), ("L12", "L12")]
    assert [positions.smoke_between(game, vex.battle, *map(parse, each)) for each in lines] == [
        True,
        True,
        False,
        True,
    ]


@pytest.mark.parametrize(
    ("facts", "swum", "current", "cover"),
    [
        ({"kit": ["sealed_armour"]}, 0.0, "medium", "heavy"),
        ({"kit": ["sealed_armour"]}, 0.0, "strong", "none"),
        ({"kit": ["sealed_armour"]}, None, "medium", "none"),
        ({"role": "sewer_rat"}, 0.0, "medium", "none"),
    ],
)
def test_the_river_is_cover_only_for_sealed_armour_that_walks_its_bed(game, facts, swum, current, cover):
    _, grub = in_freeform(game, fighter(game), foe(game, **facts), river=River("harmless", current=current))
    grub.change(swum=swum)
    assert positions.situation(grub).cover == cover


def test_in_freeform_those_beside_her_share_her_combat_or_are_the_one_ally_that_she_can_mean(game):
    vex, nix, grub = in_freeform(game, fighter(game), fighter(game, "Nix"), foe(game))
    assert positions.friends_within(vex, 2) == []
    vex.change(stance=Stance(ally_near=True))
    assert positions.friends_within(vex, 2) == []
    nix.change(stance=Stance(ally_near=True))
    assert positions.friends_within(vex, 2) == [nix]
    vex.change(stance=Stance())
    engage(grub, vex, nix)
    assert (positions.friends_within(vex, 2), positions.distance(vex, nix)) == ([nix], 0)


def test_on_a_map_neither_a_foe_nor_a_fallen_friend_is_beside_her(game):
    vex, _, _, nix = on_map(
        game,
        {
            fighter(game): "B2",
            foe(game): "B3",
            fighter(game, "Down", body=DOWN): "A2",
            fighter(game, "Nix"): "D2",
        },
    )
    assert positions.friends_within(vex, 2) == [nix]


@pytest.mark.parametrize(
    ("facts", "lent"), [({"role": "leader"}, 9), ({}, 7), ({"role": "leader", "body": marked("broken")}, 7)]
)
def test_only_a_leader_who_is_not_broken_lends_her_leadership(game, facts, lent):
    vex, _, _ = on_map(
        game, {fighter(game): "A1", foe(game): "A20", fighter(game, "Boss", leadership=9, **facts): "A2"}
    )
    assert positions.leadership(vex) == lent


@pytest.mark.parametrize(("facts", "lent"), [({}, 8), ({"body": DOWN}, 7), ({"status": "captive"}, 7)])
def test_outside_a_battle_the_leader_must_be_free_and_on_her_feet(game, facts, lent):
    vex, _ = in_freeform(game, fighter(game), foe(game))
    fighter(game, "Boss", "leader", **facts)
    change(game, vex.battle, lone_attack=True)
    vex.change(stance=Stance(leader_near=True))
    assert positions.leadership(vex) == lent


@pytest.mark.parametrize(("hers", "his"), [(True, False), (True, True), (False, False)])
def test_in_freeform_she_is_higher_only_if_he_is_not_high_too(game, hers, his):
    vex, grub = in_freeform(game, fighter(game), foe(game))
    vex.change(stance=Stance(high=hers))
    grub.change(stance=Stance(high=his))
    assert positions.is_higher(vex, grub) == (hers != his)


@pytest.mark.parametrize(
    ("stance", "river", "drop"),
    [
        (Stance(brink="ledge"), None, Drop("ledge", 3)),
        (Stance(brink="bank"), None, Drop("ledge", 3)),
        (Stance(brink="bank"), River("harmless"), Drop("bank", 0)),
        (Stance(brink="bank", high=True), River("harmless"), Drop("bank", 3)),
        (Stance(high=True), None, None),
    ],
)
def test_in_freeform_a_ledge_or_a_high_place_is_a_drop_of_three_metres(game, stance, river, drop):
    vex, _ = in_freeform(game, fighter(game), foe(game), river=river)
    vex.change(stance=stance)
    assert (positions.drop_beside(vex), positions.in_gas(vex)) == (drop, False)


def test_a_drop_from_level_two_to_level_one_is_three_metres(game):
    vex, grub = on_map(game, {fighter(game): "A1", foe(game): "C1"}, {"A1:C3": "1", "A1": "2", "C1": "2"})
    assert (positions.drop_beside(vex).metres, positions.is_higher(vex, grub)) == (3, False)


@pytest.mark.parametrize(("brink", "metres"), [("bank", 1), ("bridge", 2)])
def test_in_freeform_she_falls_one_metre_out_from_a_bank_and_otherwise_two(game, brink, metres):
    vex, _ = in_freeform(game, fighter(game), foe(game))
    vex.change(stance=Stance(brink=brink))
    assert positions.from_bank(vex) == metres
