import pytest

from rules.errors import Refusal
from rules.underhive.battle.field.liquids import River
from rules.underhive.battle.movement import routes
from rules.underhive.battle.rounds import aftermath
from rules.underhive.battle.setup import starting
from rules.underhive.battle.state import events
from rules.underhive.battle.state.actors import Actor
from rules.underhive.battle.state.orders import Goal
from rules.underhive.battle.state.records import Body, Stance
from rules.underhive.battle.turn.fighter_actions import Fire, Move, Wait
from rules.underhive.records import Injury
from tests.rules.underhive.battle.consequences.rivers.banks import RIVER, dunk
from tests.rules.underhive.battle.maps import (
    arena,
    at,
    battle_of,
    do,
    loaded,
    need,
    next_round,
    pass_until,
    rolls,
    walk,
)
from tests.rules.underhive.builders import battle, body, combatant, fighter, foe, now, told


@pytest.fixture
def vex(game):
    return fighter(game, kit=["lasgun", "frag"])


HEAVY = {"role": "heavy", "kit": ["heavy_stubber", "stub_gun"]}


UNLADEN = {"role": "heavy", "kit": ["stub_gun"]}


GANGER = {"kit": ["autogun"]}


def begin_her_turn(game, **faces):
    """After `dunk`, the swimmer is next. Her first test comes before her first stroke."""
    do(game, Wait(battle_of(game).up[0]), **faces)


@pytest.mark.parametrize(
    ("liquid", "table", "face", "flesh_wounds", "health", "serious_injury"),
    [
        *(("boiling", "Boiling", face, 1, "up", False) for face in (1, 2, 3)),
        *(("boiling", "Boiling", face, 2, "up", False) for face in (4, 5)),
        ("boiling", "Boiling", 6, 0, "out", True),
        ("chemical", "Chemical", 1, 0, "up", False),
        *(("chemical", "Chemical", face, 1, "up", False) for face in (2, 3)),
        ("chemical", "Chemical", 4, 0, "out", False),
        *(("chemical", "Chemical", face, 0, "out", True) for face in (5, 6)),
    ],
)
def test_the_damage_tables(game, vex, liquid, table, face, flesh_wounds, health, serious_injury):
    dunk(game, vex, grub := foe(game), River(liquid))
    begin_her_turn(game, Toughness=4, **{table: face})
    assert (body(game, grub).flesh_wounds, body(game, grub).health) == (flesh_wounds, health)
    with loaded(game, 4):
        aftermath.finish(game, battle_of(game), None)
    assert bool(rolls(game, "Serious injury")) == serious_injury


@pytest.mark.parametrize(("liquid", "faces"), [("harmless", {}), ("boiling", {"Toughness": 3})])
def test_harmless_water_needs_no_test_and_a_passed_test_no_table(game, vex, liquid, faces):
    dunk(game, vex, grub := foe(game), River(liquid))
    begin_her_turn(game, **faces)
    assert body(game, grub) == Body()


@pytest.mark.parametrize("face", range(1, 7))
def test_sewage_gives_a_flesh_wound_and_on_a_one_or_two_costs_the_next_battle_only(game, vex, face):
    dunk(game, vex, grub := foe(game), River("sewage", drag=0))
    begin_her_turn(game, Toughness=4, Sickness=face)
    assert body(game, grub).flesh_wounds == 1
    came, lookout = [], next(it for it in game.all(type(grub)) if it.name == "Lookout")
    for initiative in ((1, 2, 3), (1, 2, 3)):
        with loaded(game, 1, Initiative=initiative):
            aftermath.finish(game, battle_of(game), None)
            starting.start(game, [now(game, each) for each in (vex, grub, lookout)])
        came.append(now(game, grub).battle is not None)
    assert came == [face > 2, True]


def test_she_sits_out_her_gangs_next_battle_even_if_she_was_not_called_on(game, vex):
    sick = foe(game, "Sick", injuries=(Injury("sewage_sickness"),))
    with loaded(game, Initiative=(2, 1)):
        starting.start(game, [vex, foe(game)])
    assert now(game, sick).injuries == ()


@pytest.mark.parametrize(("face", "turns"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 4), (6, 4)])
def test_the_thickness_of_sewage_sets_how_long_two_metres_take(game, vex, face, turns):
    dunk(game, vex, grub := foe(game), River("sewage", current="medium"), Thickness=face)
    while combatant(game, grub).swum is not None:
        next_round(game, 1)
    assert (len(told(game, events.Swam)), at(game, grub)) == (turns, "G9")
    assert len(rolls(game, "Toughness")) == turns


def test_thickness_is_rolled_only_at_the_first_fall(game, vex):
    dunk(game, vex, foe(game), River("sewage", drag=1))
    assert not rolls(game, "Thickness")


def test_in_a_weak_current_she_picks_her_bank_and_can_do_nothing_else(game, vex):
    dunk(game, vex, grub := foe(game, kit=["autogun"]), River("harmless", current="weak"))
    pass_until(game, grub)
    with pytest.raises(Refusal, match="can only swim"):
        do(game, Fire(grub.id, vex.id))
    do(game, walk(grub, "G14"))
    assert at(game, grub) == "G13"


@pytest.mark.parametrize(
    ("current", "who", "faces", "kit", "square"),
    [
        ("weak", HEAVY, {}, ("heavy_stubber", "stub_gun"), "G11"),
        ("medium", GANGER, {}, ("autogun",), "G11"),
        ("medium", UNLADEN, {}, ("stub_gun",), "G11"),
        ("medium", HEAVY, {"Grip": 2}, ("heavy_stubber", "stub_gun"), "G11"),
        ("medium", HEAVY, {"Grip": 1, "Which": 2}, ("heavy_stubber",), "G11"),
        ("strong", GANGER, {"Grip": 2}, ("autogun",), "G11"),
        ("strong", GANGER, {"Grip": 1}, (), "G11"),
        ("strong", {}, {}, (), "G11"),
        ("strong", UNLADEN, {"Swept": 6}, ("stub_gun",), "M11"),
        ("strong", HEAVY, {"Grip": 1, "Which": 1, "Swept": 3}, ("stub_gun",), "J11"),
    ],
)
def test_what_each_current_takes_and_whom_it_sweeps_away(game, vex, current, who, faces, kit, square):
    dunk(game, vex, grub := foe(game, **who), River("harmless", current=current), **faces)
    assert (now(game, grub).kit, at(game, grub)) == ((*kit, "knife"), square)


def test_a_heavy_is_swept_the_way_that_the_river_flows(game, vex):
    dunk(game, vex, grub := foe(game, **UNLADEN), River("harmless", current="strong", flow="west"), Swept=4)
    assert at(game, grub) == "C11"


def test_boiling_chemicals_roll_on_both_tables_and_the_worse_stands(game, vex):
    dunk(game, vex, grub := foe(game), River("boiling_chemical"))
    begin_her_turn(game, Toughness=4, Boiling=4, Chemical=2)
    assert body(game, grub).flesh_wounds == 2


def test_burning_sewage_adds_a_hit_to_each_recovery_phase(game, vex):
    dunk(game, vex, grub := foe(game), River("burning_sewage", drag=0))
    begin_her_turn(game, Toughness=1, Wound=4, Injury=1)
    assert body(game, grub).flesh_wounds == 1


@pytest.mark.parametrize(
    ("role", "liquid"),
    [("sewer_rat", "sewage"), ("scald_eel", "boiling"), ("sump_lurker", "boiling_chemical")],
)
def test_an_adapted_creature_takes_no_test_in_its_own_liquid(game, role, liquid):
    arena(
        game,
        {(beast := fighter(game, role=role)): "K9", foe(game): "K25"},
        RIVER,
        river=River(liquid, drag=1.5),
    )
    do(game, walk(beast, "K12"))
    do(game, Wait(beast.id))
    assert at(game, beast) == "K12"


@pytest.mark.parametrize(("current", "square"), [("weak", "K15"), ("medium", "K12")])
def test_a_sewer_rat_swims_as_if_walking_and_at_half_that_in_a_medium_current(game, current, square):
    river = River("sewage", current=current, drag=1.5)
    arena(
        game,
        {(rat := fighter(game, role="sewer_rat")): "K9", foe(game): "K25"},
        {"A10:AD13": "~"},
        river=river,
    )
    do(game, walk(rat, "K20"))
    assert at(game, rat) == square


def test_sealed_armour_walks_the_river_bed_unharmed_and_in_heavy_cover(game):
    diver, grub = fighter(game, kit=["sealed_armour"]), foe(game, kit=["autogun"])
    arena(game, {diver: "K9", grub: "K20"}, {"A10:AD13": "~"}, river=River("chemical", current="medium"))
    do(game, walk(diver, "K15"))
    do(game, Wait(diver.id))
    do(game, Fire(grub.id, diver.id), Hit=4, Wound=4, Cover=4)
    assert (at(game, diver), need(game, "Cover")) == ("K11", "4+")


def test_in_freeform_too_sealed_armour_has_heavy_cover_on_the_river_bed(game):
    diver, grub = fighter(game, kit=["sealed_armour"]), foe(game, kit=["autogun"])
    battle(game, diver, grub, river=River("boiling"))
    do(game, Move(diver.id, "run", Stance(brink="water")))
    do(game, Fire(grub.id, diver.id), Hit=4, Wound=4, Cover=4)
    assert (need(game, "Cover"), rolls(game, "Toughness")) == ("4+", [])


def test_a_path_takes_the_bridge_however_far_it_is(game, vex):
    arena(game, {vex: "K9", (grub := foe(game)): "K15"}, RIVER, river=River("boiling"))
    actor = Actor(game, vex.id)
    kinds = {
        actor.terrain.tiles[square].kind
        for square, _ in routes.find(actor, Goal("toward", fighter=grub.id), 8)
    }
    assert "liquid" not in kinds
    assert kinds & {"bridge", "railings"}


def test_in_freeform_she_falls_from_the_brink_that_her_player_gave_and_swims_out(game, vex):
    grub = foe(game, **HEAVY)
    battle(game, grub, vex, river=River("sewage", current="strong"))
    do(game, Move(grub.id, "run", Stance(brink="bridge")))
    do(
        game,
        Fire(vex.id, grub.id),
        Hit=4,
        Wound=1,
        Footing=4,
        Thickness=3,
        Grip=1,
        Which=1,
        Swept=2,
        Toughness=(1, 1),
    )
    do(game, Wait(vex.id))
    assert [it.how for it in told(game, events.Swam)] == ["is swept", "swims", "climbs out"]
    assert now(game, grub).kit == ("stub_gun", "knife")
