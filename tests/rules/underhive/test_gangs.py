from dataclasses import replace

import pytest

from rules.errors import Refusal
from rules.underhive import gangs
from rules.underhive.profiles import rating
from rules.underhive.records import Territory, roster
from tests.rules.underhive.builders import (
    battle,
    fighter,
    foe,
    gang,
    member,
    now,
    rolling,
)


@pytest.fixture
def hired(game):
    return gang(game, hired=True, credits=1000)


def hire(game, role, *faces, name=None):
    with rolling(game, *faces):
        return gangs.hire(game, gang(game), game.catalogue.roles[role], gang(game).boss, name)


def test_a_gang_of_characters_starts_with_nothing_and_needs_no_leader(game):
    boss = member(game)
    made = gangs.found(game, "Wildcats", "esher", boss)
    assert (made.credits, list(game.all(Territory)), now(game, boss).teams) == (0, [], (made.id,))


def test_a_hired_gang_starts_with_1000_credits_and_five_territories(game):
    with rolling(game, *(1, 1), *(1, 2), *(2, 1), *(3, 1), *(6, 2)):
        made = gangs.found(game, "Wildcats", "orlock", member(game), hired=True)
    kinds = [each.kind for each in game.under(Territory, made.id)]
    assert (made.credits, kinds) == (1000, ["chem_pit", "old_ruins", "slag", "settlement", "workshop"])


def test_two_gangs_cannot_share_a_name(game):
    gang(game)
    with pytest.raises(Refusal, match="taken"):
        gangs.found(game, " wildCATS ", "esher", member(game))


@pytest.mark.parametrize(
    ("role", "faces", "cost", "xp"),
    [("leader", [3], 120, 63), ("heavy", [6], 60, 66), ("ganger", [1], 50, 21), ("juve", [], 25, 0)],
)
def test_a_hireling_costs_her_price_and_brings_a_free_knife(game, hired, role, faces, cost, xp):
    fighter(game, "Mara")
    before = rating(game, hired)
    vex = hire(game, role, *faces)
    assert (now(game, hired).credits, vex.xp, vex.kit) == (1000 - cost, xp, ("knife",))
    assert rating(game, hired) - before == cost + xp


@pytest.mark.parametrize(("role", "most"), [("leader", 1), ("heavy", 2)])
def test_a_hired_gang_has_one_leader_and_two_heavies_at_most(game, hired, role, most):
    for _ in range(most):
        hire(game, role, 1)
    with pytest.raises(Refusal, match=f"the most is {most}"):
        hire(game, role)


def test_at_most_half_of_a_hired_gang_are_juves(game, hired):
    hire(game, "ganger", 1)
    hire(game, "juve")
    with pytest.raises(Refusal, match="half"):
        hire(game, "juve")


def test_a_gang_cannot_hire_on_credit(game):
    gang(game, credits=49)
    with pytest.raises(Refusal, match="costs 50 credits, and Wildcats has 49"):
        hire(game, "ganger")


def test_unnamed_hirelings_get_their_houses_names(game, hired):
    assert [hire(game, "ganger", 1).name for _ in range(2)] == ["Vesna", "Korr"]


def test_the_rating_counts_kit_at_base_price_and_not_the_stash(game):
    made = gang(game, stash=("lascannon",))
    fighter(game, kit=["power_sword", "knife"])
    assert rating(game, made) == 50 + 40 + 5 + 26


@pytest.mark.parametrize(("character", "stash"), [(False, ("lasgun",)), (True, ())])
def test_a_dismissed_hireling_leaves_her_weapons_and_a_character_takes_hers(game, character, stash):
    gangs.dismiss(game, fighter(game, kit=["lasgun"], character=character))
    assert (gang(game).stash, roster(game, gang(game).id)) == (stash, [])


def test_a_dismissed_hireling_keeps_her_bionics(game):
    gangs.dismiss(game, fighter(game, kit=["lasgun", "bionic_eye", "knife"]))
    assert gang(game).stash == ("lasgun", "knife")


def test_a_class_with_no_rank_is_limited_by_its_own_numbers(game):
    hirers, scout = gang(game, hired=True), replace(game.catalogue.roles["psyker"], most=1)
    fighter(game, role="enforcer")
    gangs.require_room(game, hirers, scout)
    fighter(game, "Nyx", role="psyker")
    with pytest.raises(Refusal, match="the most is 1"):
        gangs.require_room(game, hirers, scout)


def test_nobody_is_dismissed_in_the_middle_of_a_battle(game):
    vex = fighter(game)
    battle(game, vex, foe(game))
    with pytest.raises(Refusal, match="in a battle"):
        gangs.dismiss(game, now(game, vex))
