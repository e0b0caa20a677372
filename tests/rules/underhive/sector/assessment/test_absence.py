import pytest

from rules.underhive.battle.state.records import Battle
from rules.underhive.sector import grid
from rules.underhive.sector.action import confrontations
from rules.underhive.sector.assessment import absence
from rules.underhive.sector.land import exile
from rules.underhive.sector.records import Terms, orders_of
from tests.rules.underhive.builders import change, fighter, foe, rolling
from tests.rules.underhive.sector.builders import at, clash, tasks, until, where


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


def test_a_ganger_stays_on_her_claim_if_the_others_can_do_the_work(game, cats, crew):
    change(game, crew[0], at="D4")
    with rolling(game, 2, 3):  # Lazy Weekend, for four
        absence.roll(game, cats)
    assert tasks(game, cats) == ["claim"] + ["work"] * 4


def test_the_old_grind_calls_back_those_whom_itchy_feet_sent_out(game, cats, crew):
    with rolling(game, 5):
        absence.roll(game, cats)
    until(game, "assessment")
    with rolling(game, 8):
        absence.roll(game, cats)
    until(game, "consolidation")
    assert orders_of(game, cats.id).report.income == 5 * 15


def test_a_ganger_who_is_too_far_to_work_comes_as_far_as_she_can(game, cats):
    vex = fighter(game, at="Q13")
    with rolling(game, 8):
        absence.roll(game, cats)
    until(game, "consolidation")
    assert grid.distance(where(game, vex), "C3") == grid.distance("Q13", "C3") - 1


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
