from rules.underhive.sector.assessment import absence, away
from tests.rules.underhive.builders import told
from tests.rules.underhive.sector.builders import order, tasks, until


def test_a_gang_that_is_away_follows_its_standing_orders_until_they_run_out(game, cats, crew):
    away.leave(game, cats, "hold", autopilot=False, turns=2)
    for _ in range(2):
        until(game, "movement", absent=[cats])
        assert (tasks(game, cats), told(game, absence.Absent)) == (["work"] * 5, [])
    until(game, "movement", absent=[cats])
    assert len(told(game, absence.Absent)) == 1


def test_standing_orders_can_repeat_the_last_errands(game, cats, crew):
    order(game, crew[:2], "rarities")
    order(game, crew[2:], "work")
    away.leave(game, cats, "repeat", autopilot=False, turns=None)
    until(game, "assessment")
    until(game, "movement", absent=[cats])
    assert tasks(game, cats) == ["rarities"] * 2 + ["work"] * 3
