import pytest

from rules.errors import Refusal
from rules.underhive import territory
from rules.underhive.battle.state.records import Battle
from rules.underhive.sector import grid, turns
from rules.underhive.sector.action import confrontations
from rules.underhive.sector.assessment import absence
from rules.underhive.sector.land import exile
from rules.underhive.sector.records import Order, Terms, orders_of
from tests.rules.underhive.builders import change, fighter, foe, gang, new_game, now, rolling, told
from tests.rules.underhive.sector.builders import (
    at,
    clash,
    no_maglev,
    own,
    set_hex,
    tasks,
    thrown,
    until,
    where,
)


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


def test_bail_is_paid_for_everyone_or_nobody(game, cats):
    with pytest.raises(Refusal, match="in the cells"):
        absence.post_bail(game, cats)
    juves = [fighter(game, name, "juve", bail=3) for name in ("Nix", "Zed")]
    with pytest.raises(Refusal, match="Bail is 6"):
        absence.post_bail(game, change(game, cats, credits=5))
    absence.post_bail(game, change(game, cats, credits=6))
    assert (now(game, cats).credits, [now(game, each).bail for each in juves]) == (0, [0, 0])


def rolled(game, who, *faces):
    with rolling(game, *faces):
        absence.roll(game, who)
    return told(game, absence.Absent)[-1]


def test_a_joyride_jails_d3_juves_at_one_d3_of_bail_each(game, cats, vex):
    juves = [fighter(game, name, "juve", at="C4") for name in ("Nix", "Zed", "Kid")]
    jailed = (juves[0].id, juves[1].id)
    assert rolled(game, cats, 1, 2, 3) == absence.Absent(
        cats.id, 1, "joyride", 0, 0, jailed, bail=3, returning=0
    )
    assert [(now(game, each).bail, where(game, each)) for each in juves] == [(3, "C3"), (3, "C3"), (0, "C4")]
    assert [thrown(game, label) for label in ("Absence", "Juves", "Bail")] == [
        [(12, "")],
        [(3, "")],
        [(3, "")],
    ]


def test_a_joyride_with_no_juves_needs_no_bail(game, cats, vex):
    assert rolled(game, cats, 1, 3) == absence.Absent(cats.id, 1, "joyride", workers=0, scouts=0)


def test_the_lazy_and_the_feared_roll_a_d3(game, cats, crew):
    fighter(game, "Boss", "leader", skills=["killer_reputation"])
    assert rolled(game, cats, 2, 1) == absence.Absent(cats.id, 2, "lazy_weekend", workers=2, scouts=0)
    assert rolled(game, cats, 11, 2) == absence.Absent(cats.id, 11, "motivated", workers=3, scouts=2)
    assert (thrown(game, "Workers"), thrown(game, "Scouts")) == ([(3, "+1")], [(3, "")])


@pytest.mark.parametrize(("face", "forewarned"), [(9, False), (12, True)])
def test_only_rumors_forewarn(game, cats, face, forewarned):
    rolled(game, cats, face)
    assert orders_of(game, cats.id).forewarned == forewarned


def test_itchy_feet_leave_a_ganger_on_her_claim(game, cats, crew):
    change(game, crew[0], at="D4")
    rolled(game, cats, 4)
    assert tasks(game, cats) == ["claim"] + ["scout"] * 4


def test_those_at_home_are_the_first_to_work(game, cats, crew):
    change(game, crew[0], at="F2")
    rolled(game, cats, 2, 1)
    assert list(orders_of(game, cats.id).tasks) == [crew[1].id, crew[2].id]


def test_only_as_many_are_called_back_as_there_is_work_for(game, cats, crew):
    far = [fighter(game, name, at="I7") for name in ("Far", "Farther")]
    assert rolled(game, cats, 7) == absence.Absent(cats.id, 7, "old_grind", workers=5, scouts=0, returning=1)
    assert [each.id in orders_of(game, cats.id).tasks for each in far] == [True, False]


@pytest.mark.parametrize(("closed", "step"), [((), "P12"), (("P12",), None)])
def test_a_ganger_comes_back_only_by_a_step_that_is_nearer_and_starts_no_fight(
    game, cats, dogs, closed, step
):
    no_maglev(game)
    vex = fighter(game, at="Q13")
    own(game, dogs, "Q12")
    for spot in closed:
        own(game, dogs, spot)
    set_hex(game, "Q13", ground="neutral")
    rolled(game, cats, 7)
    assert orders_of(game, cats.id).tasks == ({vex.id: Order("move", step)} if step else {})


@pytest.mark.parametrize(("faces", "given"), [((7,), ["forage"] * 4 + ["work"]), ((1, 1), [])])
def test_outlaws_with_no_work_forage_unless_the_gang_is_on_a_joyride(game, cats, crew, faces, given):
    exile.banish(game, cats)
    rolled(game, cats, *faces)
    assert tasks(game, cats) == given


def test_with_no_map_scouts_explore_and_the_rest_work():
    game = new_game()
    turns.advance(game, by=None)
    territory.gain(game, (cats := gang(game)).id, "slag")
    for name in ("Vex", "Nix", "Zed"):
        fighter(game, name)
    assert rolled(game, cats, 10) == absence.Absent(cats.id, 10, "motivated", workers=1, scouts=1)
    assert tasks(game, cats) == ["explore", "work"]
