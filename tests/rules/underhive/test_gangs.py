from dataclasses import replace

import pytest

from rules import choices
from rules.errors import Refusal
from rules.underhive import gangs
from rules.underhive.advancement import PickCategory
from rules.underhive.profiles import rating
from rules.underhive.records import Gang, Territory, roster
from tests.rules.underhive.builders import (
    asked,
    battle,
    fighter,
    foe,
    gang,
    member,
    now,
    rolling,
    told,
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


def test_a_dismissed_hireling_leaves_what_was_bought_for_her(game):
    gangs.dismiss(game, vex := fighter(game, kit=["lasgun"]))
    gangs.dismiss(game, fighter(game, "Nix", kit=["sword"], status="captive", captor=foe(game).gang))
    assert (gang(game).stash, now(game, vex).status, now(game, vex).kit) == (
        ("lasgun",),
        "dismissed",
        ("knife",),
    )


def test_a_campaign_has_a_hundred_gangs(game):
    for number in range(99):
        game.put(Gang(game.new_id(), f"Gang {number}", "esher", None))
    last = gangs.found(game, "Last", "orlock", None)
    assert told(game, gangs.GangFounded) == [gangs.GangFounded(last.id, "orlock", False)]
    with pytest.raises(Refusal, match="up to 100 gangs"):
        gangs.found(game, "Too late", "esher", None)


def test_a_gang_has_two_hundred_fighters(game):
    cats, ganger = gang(game), game.catalogue.roles["ganger"]
    vex = fighter(game)
    for _ in range(198):
        game.put(replace(vex, id=game.new_id()))
    gangs.require_room(game, cats, ganger)
    fighter(game)
    with pytest.raises(Refusal, match="up to 200 fighters"):
        gangs.require_room(game, cats, ganger)


def test_the_gms_gang_is_found_again_and_never_taken_for_a_players(game):
    gang(game, "Scum")
    gangs.new_npc_gang(game, "Rats")
    made = gangs.npc_gang(game, "Scum")
    assert (made.name, made.boss, gangs.npc_gang(game, "Scum")) == ("Scum 2", None, made)


@pytest.mark.parametrize(
    ("role", "naming", "name"),
    [
        ("ganger", {"name": " Vex "}, "Vex"),
        ("ganger", {"stem": "Guard"}, "Guard"),
        ("scum", {}, "Underhive Scum"),
    ],
)
def test_a_recruit_has_the_name_that_she_is_given_and_a_creature_that_of_its_kind(game, role, naming, name):
    assert gangs.recruit(game, gang(game), game.catalogue.roles[role], None, **naming).name == name


def test_whoever_has_a_rank_or_can_be_played_or_hired_is_a_person(game):
    creature = game.catalogue.roles["genestealer"]
    changes = {}, {"rank": "juve"}, {"playable": True}, {"hired_xp": "0"}
    assert [gangs.is_person(replace(creature, **each)) for each in changes] == [False, True, True, True]


def test_a_recruit_is_announced_with_the_mutation_that_she_rolled_and_hidden_if_she_is_the_gms(game):
    cats, role = gang(game), game.catalogue.roles["half_genestealer"]
    with rolling(game, 1, 6):
        made = [gangs.recruit(game, cats, role, player) for player in (cats.boss, None)]
    first, *_, last = game.catalogue.categories["mutation"].skills
    assert [each.skills for each in told(game, gangs.Joined)] == [(first,), (last,)]
    assert [each.hidden for each in made] == [False, True]


def test_an_enforcer_starts_with_the_first_pistol_and_the_first_package(game):
    role = game.catalogue.roles["enforcer"]
    assert gangs.enlist(game, gang(game), role, None).kit == (*role.kit, "bolt_pistol", *role.packages[0].kit)


def test_only_a_hired_gang_is_limited_in_heavies_and_juves_and_the_gms_not_even_in_leaders(game):
    cats, roles = gang(game), game.catalogue.roles
    for role in ("leader", "heavy", "heavy", "juve", "juve", "juve"):
        fighter(game, role=role)
    gangs.require_room(game, cats, roles["heavy"])
    gangs.require_room(game, cats, roles["juve"])
    gangs.require_room(game, replace(cats, boss=None), roles["leader"])


@pytest.mark.parametrize("gangers", [0, 1, 2, 3])
def test_there_is_room_for_as_many_juves_as_others(game, hired, gangers):
    for _ in range(gangers):
        fighter(game)
    for _ in range(gangers):
        assert hire(game, "juve").untried
    with pytest.raises(Refusal, match="half"):
        hire(game, "juve")


def test_a_gang_can_spend_its_last_credit(game):
    gang(game, credits=50)
    hire(game, "ganger", 1)
    assert gang(game).credits == 0


def test_a_fighter_who_leaves_owes_no_bail_and_is_asked_nothing(game):
    vex = fighter(game, status="captive", captor=foe(game).gang, bail=10)
    choices.ask(game, vex, PickCategory(vex.id), [choices.Option("agility", "Agility")], owner=None)
    gangs.dismiss(game, vex)
    assert (now(game, vex), asked(game)) == (replace(vex, status="dismissed", captor=None, bail=0), [])


def test_a_freed_captive_goes_home(game):
    dogs = foe(game).gang
    vex = fighter(game, status="captive", captor=dogs, at="D4")
    assert gangs.captives_of(game, dogs) == [vex]
    gangs.release(game, vex)
    assert now(game, vex) == replace(vex, status="active", captor=None, at="")
    assert told(game, gangs.Freed) == [gangs.Freed(vex.id, dogs)]
