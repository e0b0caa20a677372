from collections import Counter
from dataclasses import replace

import pytest

from rules.errors import Refusal
from rules.play import DAY
from rules.underhive import advancement
from rules.underhive.advancement import Advanced, XpGained
from rules.underhive.effects import Stats
from rules.underhive.records import Injury
from tests.rules.underhive.builders import (
    answer,
    asked,
    battle,
    change,
    fighter,
    foe,
    gang,
    lapse,
    now,
    options,
    rolling,
    stats,
    told,
)

THRESHOLDS = [6, 11, 16, 31, 41, 51, 61, 81, 101, 121, 141, 161, 181, 201, 241, 281, 321, 361, 401]
ORDINARY = {"agility", "combat", "ferocity", "muscle", "shooting", "stealth", "technology"}
AGILITY = ["catfall", "dodge", "jump_back", "leap", "quick_draw", "sprint"]


def veteran(game, role="ganger", **facts):
    """She has every advance still to take."""
    return fighter(game, role=role, xp=401, starting_xp=0, **facts)


def advance(game, who, *faces):
    with rolling(game, *faces):
        advancement.advance(game, now(game, who))


def due(game, who):
    return advancement.advances_due(now(game, who), game.catalogue)


def test_each_of_the_19_thresholds_earns_one_advance_and_none_follows(game):
    juve = fighter(game, role="juve")
    earned = [advancement.advances_due(replace(juve, xp=xp), game.catalogue) for xp in range(1000)]
    assert [xp for xp in range(1, 1000) if earned[xp] > earned[xp - 1]] == THRESHOLDS
    assert earned[-1] == 19


@pytest.mark.parametrize(("role", "goal"), [("ganger", 31), ("leader", 81)])
def test_starting_experience_earns_nothing(game, role, goal):
    with pytest.raises(Refusal, match=f"until {goal} XP"):
        advance(game, fighter(game, role=role))


@pytest.mark.parametrize(
    ("xp", "title"),
    [
        (80, None),
        (81, "Gang Champion"),
        (200, "Gang Champion"),
        (201, "Gang Hero"),
        (400, "Gang Hero"),
        (401, "Legend"),
    ],
)
def test_experience_brings_titles(game, xp, title):
    assert advancement.title(fighter(game, xp=xp)) == title


def test_at_21_a_juve_becomes_a_ganger_with_no_roll_and_her_own_profile(game):
    juve = fighter(game, role="juve")
    advancement.gain_xp(game, juve, 20)
    assert now(game, juve).role == "juve"
    advancement.gain_xp(game, now(game, juve), 1)
    assert (now(game, juve).role, due(game, juve), stats(game, juve).ws) == ("ganger", 3, 2)
    assert "stealth" in advancement.categories(game, now(game, juve))


@pytest.mark.parametrize("role", ["heavy", "leader"])
def test_from_61_a_ganger_can_be_promoted_and_keeps_her_profile(game, role):
    vex = fighter(game, xp=61)
    advancement.promote(game, vex, role)
    assert (now(game, vex).role, stats(game, vex).ws) == (role, 3)


@pytest.mark.parametrize(
    ("role", "xp", "to"), [("ganger", 60, "heavy"), ("psyker", 61, "leader"), ("ganger", 61, "psyker")]
)
def test_no_other_promotion_is_allowed(game, role, xp, to):
    with pytest.raises(Refusal, match="Ganger with 61 XP"):
        advancement.promote(game, fighter(game, role=role, xp=xp), to)


def test_a_promotion_cannot_give_a_gang_a_second_leader(game):
    fighter(game, "Mara", "leader")
    with pytest.raises(Refusal, match="another Gang Leader"):
        advancement.promote(game, fighter(game, xp=61), "leader")


def test_a_promotion_cannot_give_a_hired_gang_a_third_heavy(game):
    gang(game, hired=True)
    fighter(game, "Mara", "heavy"), fighter(game, "Skiv", "heavy")
    with pytest.raises(Refusal, match="another Heavy"):
        advancement.promote(game, fighter(game, xp=61), "heavy")


@pytest.mark.parametrize(
    ("roll", "low", "high"),
    [
        ((1, 4), "strength", "attacks"),
        ((3, 3), "ws", "bs"),
        ((3, 4), "initiative", "leadership"),
        ((4, 4), "ws", "bs"),
        ((4, 5), "toughness", "wounds"),
    ],
)
@pytest.mark.parametrize("face", [1, 3, 4, 6])
def test_five_to_nine_raise_one_of_two_characteristics(game, roll, low, high, face):
    vex = veteran(game)
    before = stats(game, vex)
    advance(game, vex, *roll, face)
    assert stats(game, vex) == before.plus(Stats(**{low if face <= 3 else high: 1}))
    assert due(game, vex) == 18


@pytest.mark.parametrize("roll", [(1, 2), (2, 2), (5, 5), (5, 6)])
def test_three_four_ten_and_eleven_offer_her_own_categories(game, roll):
    advance(game, veteran(game), *roll)
    assert options(game) == ["agility", "combat", "stealth"]


@pytest.mark.parametrize("roll", [(1, 1), (6, 6)])
def test_two_and_twelve_offer_the_seven_ordinary_categories(game, roll):
    advance(game, veteran(game), *roll)
    assert set(options(game)) == ORDINARY


def test_mutations_stay_open_to_their_own_class_on_a_twelve(game):
    advance(game, veteran(game, "half_genestealer"), 6, 6)
    assert set(options(game)) == ORDINARY | {"mutation"}


@pytest.mark.parametrize(("face", "skill"), list(enumerate(AGILITY, start=1)))
def test_her_player_picks_the_category_and_a_die_picks_the_skill(game, face, skill):
    vex = veteran(game)
    advance(game, vex, 1, 2)
    assert asked(game)[0].owner == vex.player
    answer(game, "agility", face)
    assert (now(game, vex).skills, due(game, vex)) == ((skill,), 18)


def test_a_skill_that_she_holds_is_rolled_again(game):
    vex = veteran(game, skills=["dodge"])
    advance(game, vex, 1, 2)
    answer(game, "agility", 2, 2, 6)
    assert now(game, vex).skills == ("dodge", "sprint")


def test_a_skill_barred_to_her_class_is_rolled_again(game):
    vex = veteran(game)
    advance(game, vex, 1, 1)
    answer(game, "ferocity", 3, 6)
    assert now(game, vex).skills == ("true_grit",)


def test_a_full_category_is_not_offered(game):
    advance(game, veteran(game, skills=AGILITY), 1, 2)
    assert options(game) == ["combat", "stealth"]


def test_an_unanswered_advance_takes_the_first_category(game):
    vex = veteran(game)
    advance(game, vex, 1, 2)
    lapse(game, 2)
    assert now(game, vex).skills == ("dodge",)


def test_asking_again_repeats_the_choice_and_rolls_nothing(game):
    vex = veteran(game)
    advance(game, vex, 1, 2)
    advance(game, vex)
    assert len(asked(game)) == 1


def test_a_characteristic_at_its_maximum_lets_her_pick_any_other(game):
    vex = veteran(game, advances=("strength",))
    advance(game, vex, 1, 4, 1)
    assert set(options(game)) == set(Stats._fields) - {"strength", "move"}
    answer(game, "wounds")
    assert stats(game, vex).wounds == 2


def test_an_injury_makes_no_room_under_a_maximum(game):
    advance(game, veteran(game, advances=("toughness",), injuries=(Injury("chest_wound"),)), 4, 5, 1)
    assert "toughness" not in options(game)


def test_impressive_scars_use_up_no_room_under_a_maximum(game):
    vex = veteran(game, "leader", injuries=(Injury("impressive_scars"),))
    advance(game, vex, 3, 4, 6)
    assert stats(game, vex).leadership == 10


@pytest.mark.parametrize(
    ("role", "maxima"),
    [("ganger", (4, 6, 6, 4, 4, 3, 6, 3, 9)), ("half_genestealer", (6, 6, 5, 4, 5, 3, 6, 4, 8))],
)
def test_with_every_characteristic_at_its_maximum_she_learns_a_skill(game, role, maxima):
    vex = veteran(game, role)
    while stats(game, vex) != maxima:
        advance(game, vex, 3, 3, 1)
        if asked(game):
            answer(game, options(game)[0])
    advance(game, vex, 3, 3, 1)
    assert options(game) == list(advancement.categories(game, vex))


@pytest.mark.parametrize("roll", [(1, 1), (2, 2), (6, 6)])
def test_an_experienced_gangers_four_rolls_give_only_agility_or_combat(game, roll):
    vex = fighter(game, role="experienced_ganger", xp=31)
    for face in (1, 2, 3, 4):
        advance(game, vex, *roll)
        assert options(game) == ["agility", "combat"]
        answer(game, "combat", face)
    advance(game, vex, *roll)
    assert "stealth" in options(game)


def test_nobody_advances_in_the_middle_of_a_battle(game):
    vex = veteran(game)
    battle(game, vex, foe(game))
    with pytest.raises(Refusal, match="in a battle"):
        advance(game, vex)


def test_experience_taken_away_and_given_back_earns_no_second_advance(game):
    vex = fighter(game, xp=31)
    advance(game, vex, 3, 3, 1)
    advancement.gain_xp(game, now(game, vex), -100)
    assert now(game, vex).xp == 0
    advancement.gain_xp(game, now(game, vex), 31)
    assert due(game, vex) == 0


def test_a_threshold_that_she_has_reached_or_started_past_is_not_the_next(game):
    fighters = fighter(game, xp=30), fighter(game, xp=31), fighter(game, xp=0), fighter(game, xp=401)
    assert [advancement.next_threshold(each) for each in fighters] == [31, 41, 31, None]


def test_a_hireling_who_starts_on_a_threshold_earns_nothing_for_it(game):
    assert due(game, fighter(game, xp=61, starting_xp=61)) == 0


def test_a_fighter_who_loses_xp_is_never_in_debt_for_advances(game):
    assert due(game, fighter(game, advances=("ws",))) == 0


def test_she_can_advance_with_one_due_while_she_is_free(game):
    fighters = fighter(game, xp=30), fighter(game, xp=31), fighter(game, xp=31, status="captive")
    assert [advancement.can_advance(game, each) for each in fighters] == [False, True, False]


def test_xp_and_advances_are_told_with_how_many_are_still_due(game):
    vex = fighter(game)
    advancement.gain_xp(game, vex, 15)
    advance(game, vex, 3, 3, 1)
    assert [each.event for each in game.events] == [XpGained(vex.id, 15, 2), Advanced(vex.id, "ws", 1)]


@pytest.mark.parametrize(
    ("facts", "faces", "xp"),
    [
        ({"xp_waiting": 5}, [], 31),
        ({"survival_waiting": True}, [3], 29),
        ({"xp_waiting": 5, "survival_waiting": True}, [3], 34),
    ],
)
def test_xp_waits_until_she_is_back_from_the_warp(game, facts, faces, xp):
    vex = fighter(game, status="lost", **facts)
    advancement.pay_on_return(game, vex)
    with rolling(game, *faces):
        advancement.pay_on_return(game, change(game, vex, status="active"))
    advancement.pay_on_return(game, now(game, vex))
    assert (now(game, vex), len(game.events)) == (fighter(game, id=vex.id, xp=xp), 1)


def test_a_promotion_needs_no_room_for_another_fighter(game):
    vex = fighter(game, xp=61)
    for _ in range(199):
        game.put(replace(vex, id=game.new_id()))
    advancement.promote(game, vex, "heavy")
    assert told(game, advancement.Promoted) == [advancement.Promoted(vex.id, "heavy")]


def test_with_no_skill_left_to_learn_she_picks_a_characteristic_and_with_none_of_those_nothing(game):
    skills = [
        key for each in ("agility", "combat", "stealth") for key in game.catalogue.categories[each].skills
    ]
    steps = {
        "ws": 3,
        "bs": 3,
        "strength": 1,
        "toughness": 1,
        "wounds": 2,
        "initiative": 3,
        "attacks": 2,
        "leadership": 1,
    }
    vex = veteran(game, skills=skills, advances=tuple(Counter(steps).elements()))
    advance(game, vex, 1, 2)
    assert options(game) == ["leadership"]
    answer(game, "leadership")
    advance(game, vex, 1, 2)
    assert (now(game, vex).skills, asked(game), due(game, vex)) == (vex.skills, [], 1)


def test_advances_that_are_left_too_long_lapse_together(game):
    vex, nix = veteran(game), veteran(game, advances=("strength",))
    advance(game, vex, 1, 2)
    advance(game, nix, 1, 4, 1)
    game.now = 2 * DAY
    lapse(game, 2)
    assert (now(game, vex).skills, now(game, nix).advances) == (("dodge",), ("strength", "ws"))
