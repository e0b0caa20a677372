"""Making sense of a sheet from a roster, as docs/rosters.md has it."""

import pytest

from rules.underhive.profiles import profile
from rules.underhive.rosters import fitting
from tests.rules.underhive.builders import (
    fighter,
)


@pytest.mark.parametrize(
    ("stats", "kit", "others", "role"),
    [
        ({"ws": 2, "bs": 2}, [], [], "juve"),
        ({"ws": 2, "bs": 2}, ["lasgun"], [], "ganger"),
        ({"ws": 3, "bs": 3}, ["heavy_stubber", "flak"], [], "heavy"),
        ({"ws": 4, "bs": 4, "leadership": 8}, [], [], "leader"),
        ({"ws": 4, "bs": 4, "leadership": 8}, [], ["leader"], "ganger"),
    ],
)
def test_the_class_is_the_nearest_that_can_use_her_weapons(game, stats, kit, others, role):
    assert (
        fitting.nearest_role(stats, kit, [fighter(game, role=each) for each in others], game.catalogue)
        == role
    )


@pytest.mark.parametrize(
    ("xp", "skills", "due", "ws", "advances", "rulings"),
    [
        (41, [], 0, 5, 2, {}),
        (41, [], 1, 5, 1, {"ws": 1}),
        (41, ["dodge"], 0, 5, 1, {"ws": 1}),
        (41, [], 0, 2, 0, {"ws": -1}),
        (200, [], 0, 7, 3, {"ws": 1}),
    ],
)
def test_characteristics_are_explained_by_advances_and_then_by_rulings(
    game, xp, skills, due, ws, advances, rulings
):
    made = fitting.fitted(fighter(game, xp=xp, skills=skills), {"ws": ws}, due, game.catalogue)
    assert (made.advances.count("ws"), made.rulings) == (advances, rulings)
    assert profile(made, game.catalogue).stats.ws == ws


def test_her_first_weapon_is_in_her_hand_and_she_keeps_her_knife(game):
    made = fitting.equipped(fighter(game), ["flak", "sword", "lasgun"], ["dodge"], game.catalogue)
    assert (made.kit, made.skills) == (("sword", "lasgun", "knife", "flak"), ("dodge",))


def test_with_no_kit_listed_she_has_her_classs_and_with_some_only_its_knife_or_claws(game):
    cultist, hybrid = fighter(game, role="death_cultist"), fighter(game, role="half_genestealer")
    lists = (cultist, None), (cultist, []), (cultist, ["knife"]), (hybrid, [])
    kits = [" ".join(fitting.equipped(who, kit, [], game.catalogue).kit) for who, kit in lists]
    assert kits == ["sword knife", "knife", "knife", "claw claw"]


def test_a_psyker_has_her_classs_powers_unless_her_sheet_lists_some(game):
    witch, spy = fighter(game, role="psyker"), fighter(game, role="death_cultist")
    lists = (witch, ["dodge"]), (witch, ["crush"]), (spy, ["crush"])
    found = [fitting.equipped(who, None, skills, game.catalogue).skills for who, skills in lists]
    assert found == [("dodge", *witch.skills), ("crush",), ("crush", "infiltration")]


@pytest.mark.parametrize(
    ("role", "xp", "rank"), [("juve", 20, "juve"), ("juve", 21, "ganger"), ("heavy", 66, "heavy")]
)
def test_a_juve_with_21_xp_comes_in_as_a_ganger(game, role, xp, rank):
    assert fitting.fitted(fighter(game, role=role, xp=xp), {}, 0, game.catalogue).role == rank


@pytest.mark.parametrize(
    ("role", "skills", "due", "advances"),
    [
        ("ganger", [], 0, ("ws", "bs")),
        ("ganger", ["dodge"], 0, ("ws", "skill")),
        ("ganger", [], 3, ()),
        ("half_genestealer", [], 0, ("ws", "bs")),
        ("half_genestealer", ["dodge", "leap"], 0, ("ws", "skill")),
    ],
)
def test_two_advances_are_shared_out_after_her_skills_and_a_first_mutation_is_free(
    game, role, skills, due, advances
):
    vex = fighter(game, role=role, xp=41, skills=skills)
    start = game.catalogue.roles[role].profile
    wanted = {"ws": start.ws + 1, "bs": start.bs + 1, "strength": 4, "move": start.move}
    made = fitting.fitted(vex, wanted, due, game.catalogue)
    assert (made.advances, made.rulings) == (
        advances,
        {it: 1 for it in ("ws", "bs", "strength") if it not in advances},
    )
