from rules.herohammer import sessions
from rules.herohammer.heroes import Hero
from rules.party import sheets
from tests.rules.herohammer.fights import make
from tests.support.games import fresh


def test_days_to_live_stop_at_a_year(game):
    ulla = sheets.change(game, make(game, "Ulla", player=1), dtl=360)
    sessions.change_days(game, ulla, 12)
    assert fresh(game, ulla).dtl == 365


def test_social_levels():
    levels = [Hero(1, "Ulla", 1, dtl=days).social_level for days in (74, 75, 199, 200)]
    assert levels == ["Brass", "Silver", "Silver", "Gold"]
