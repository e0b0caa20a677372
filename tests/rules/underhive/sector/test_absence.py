import pytest

from rules.errors import Refusal
from rules.play import DAY
from rules.underhive.battle.records import Battle
from rules.underhive.sector import timing, turns
from rules.underhive.sector.action import confrontations
from rules.underhive.sector.assessment import absence, away, briefings
from rules.underhive.sector.land import exile
from rules.underhive.sector.records import Terms, current_turn, orders_of
from tests.rules.underhive.builders import change, fighter, foe, rolling, told
from tests.rules.underhive.sector.maps import at, clash, order, until


@pytest.fixture
def crew(game):
    return [fighter(game, f"Ganger {number}") for number in range(5)]


def tasks(game, who):
    return sorted(each.task for each in orders_of(game, who.id).tasks.values())


@pytest.mark.parametrize(
    ("faces", "scouts", "workers"),
    [
        ((1, 3), 0, 0),
        ((2, 1), 0, 2),
        ((3, 3), 0, 4),
        ((4,), 5, 0),
        ((6,), 5, 0),
        ((7,), 0, 5),
        ((9,), 0, 5),
        ((10,), 1, 4),
        ((11,), 1, 4),
        ((12,), 0, 5),
    ],
)
def test_each_row_of_the_d12_on_the_map(game, cats, crew, faces, scouts, workers):
    with rolling(game, *faces):
        absence.roll(game, cats)
    assert tasks(game, cats) == ["scout"] * scouts + ["work"] * workers


def test_only_a_few_outlaws_forage_on_a_lazy_weekend(game, cats, crew):
    exile.banish(game, cats)
    with rolling(game, 2, 2):
        absence.roll(game, cats)
    assert tasks(game, cats) == ["forage", "forage", "work"]


def test_scouts_each_find_out_a_different_adjacent_hex(game, cats, crew):
    with rolling(game, 5):
        absence.roll(game, cats)
    spots = {each.to for each in orders_of(game, cats.id).tasks.values()}
    until(game, "consolidation")
    assert len(spots) == 5
    assert all(cats.id in at(game, spot).scouted_by for spot in spots)
    assert orders_of(game, cats.id).report.income == 0


def test_a_killer_reputation_sends_d3_scouts(game, cats, crew):
    fighter(game, "Boss", "leader", skills=["killer_reputation"])
    with rolling(game, 10, 3):
        absence.roll(game, cats)
    assert tasks(game, cats) == ["scout"] * 3 + ["work"] * 2


def test_a_ganger_who_holds_a_claim_stays_on_it(game, cats, crew):
    change(game, crew[0], at="D4")
    with rolling(game, 8):
        absence.roll(game, cats)
    assert tasks(game, cats) == ["claim"] + ["work"] * 4


def test_rumors_help_with_ammo_and_the_absent_leader_stays_out_of_the_battle(game, cats, crew):
    boss = fighter(game, "Boss", "leader")
    foe(game, at="C4")
    with rolling(game, 12):
        absence.roll(game, cats)
    until(game, "action")
    confrontations.fight(game, clash(game), Terms())
    battle = game.get(Battle, clash(game).battle)
    assert battle.ammo_bonus == {cats.id: 1}
    assert boss.id not in battle.order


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


def test_a_paused_clock_keeps_the_time_that_was_left(game):
    game.now += DAY
    timing.pause(game)
    game.now += 30 * DAY
    timing.start(game)
    assert turns.closes(game, current_turn(game)) == game.now + 3 * DAY


def test_a_pause_lasts_through_an_extension_and_a_change_of_phase(game):
    timing.pause(game)
    game.now += 30 * DAY
    timing.extend(game, DAY)
    until(game, "movement")
    game.now += 30 * DAY
    timing.start(game)
    assert turns.closes(game, current_turn(game)) == game.now + (4 + 1 + 1) * DAY


def test_a_clock_that_is_off_stays_off_from_phase_to_phase(game):
    timing.turn_off(game)
    until(game, "action")
    assert turns.closes(game, current_turn(game)) is None
    timing.start(game)
    assert turns.closes(game, current_turn(game)) == game.now + 7 * DAY


def test_a_gang_has_three_questions_a_turn(game, cats):
    for _ in range(3):
        briefings.ask(game, cats, "Well?")
    with pytest.raises(Refusal, match="its 3 questions"):
        briefings.ask(game, cats, "Well?")
    until(game, "assessment")
    assert briefings.unanswered(game) == []
    briefings.ask(game, cats, "Well?")
