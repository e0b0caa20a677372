import pytest

from rules.herohammer import sessions
from rules.herohammer.heroes import Hero
from rules.party import sheets
from tests.rules.herohammer.fights import facts, make
from tests.support.games import fresh, load, told


def test_days_to_live_stop_at_a_year(game):
    ulla = sheets.change(game, make(game, "Ulla", player=1), dtl=360)
    sessions.change_days(game, ulla, 12)
    assert fresh(game, ulla).dtl == 365


def test_social_levels():
    levels = [Hero(1, "Ulla", 1, dtl=days).social_level for days in (74, 75, 199, 200)]
    assert levels == ["Brass", "Silver", "Silver", "Gold"]


def test_an_npc_regains_sanity_past_a_players_maximum_and_a_player_does_not(game):
    for player, regained in ((None, 24), (1, 20)):
        hero = sheets.change(
            game, make(game, f"Sage {player}", player=player), bought=(("SAN", 24),), sanity_lost=5
        )
        sessions.change_sanity(game, hero, 9)
        assert fresh(game, hero)["SAN"] == regained


def test_a_character_who_is_made_during_a_session_rolls_her_points(game):
    sessions.open_session(game)
    load(game, 3, 4)
    ulla, _ = make(game, "Ulla", player=1), make(game, "Bandit")
    assert told(game, sessions.PointsRolled) == [sessions.PointsRolled(ulla.id, 7)]
    for most in (2, 0):
        sessions.set_guard(game, ulla, most)
    assert facts(game)[-2:] == ["will spend up to 2 HAP to turn each hit", "will spend no HAP unasked"]


@pytest.mark.parametrize(("used", "left"), [(30, 47), (80, 0)])
def test_new_experience_is_told_with_what_she_has_to_spend(game, used, left):
    ulla = sheets.change(game, make(game, "Ulla", player=1), xp_used_up=used, complications_due=0)
    sessions.award(game, ulla, 2)
    assert facts(game) == [f"gains 2 XP, and has {left} to spend"]


def test_sanity_that_was_bought_back_to_the_maximum_or_past_it_is_not_regained(game):
    for bought in (22, 23):
        ulla = sheets.change(
            game, make(game, f"Ulla {bought}", player=1), bought=(("SAN", bought),), sanity_lost=2
        )
        sessions.change_sanity(game, ulla, 2)
        assert fresh(game, ulla) == ulla
