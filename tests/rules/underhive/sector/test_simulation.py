from collections import Counter
from dataclasses import replace

import pytest

from rules.audience import Member
from rules.underhive.records import Fighter, Gang, roster
from rules.underhive.sector import hexes, movement, simulation
from rules.underhive.sector.action import confrontations, outcomes, tabletop
from rules.underhive.sector.assessment import absence
from rules.underhive.sector.assessment.styles import TEMPERAMENTS
from rules.underhive.sector.consolidation import ending
from rules.underhive.sector.land import control
from rules.underhive.sector.records import current_turn, orders_of
from tests.rules.underhive.builders import change, fighter, foe, gang
from tests.rules.underhive.sector.builders import card, mapped, running, standing


@pytest.fixture(scope="module")
def start():
    """Six gangs, which the default sector suits."""
    return simulation.founded(6, seed=1)


def test_each_simulated_gang_is_a_different_players_with_the_same_eleven_fighters(start):
    made = list(start.all(Gang))
    assert [(each.name, start.get(Member, each.boss).user, each.hired) for each in made] == [
        (f"Gang {n}", n, True) for n in range(1, 7)
    ]
    crew = roster(start, made[1].id)
    assert Counter(each.role for each in crew) == {"leader": 1, "heavy": 1, "ganger": 7, "juve": 2}
    assert (crew[0].name, start.now, len({each.house for each in made})) == ("Fighter 2.1", 0, 6)


def test_five_gangs_in_a_row_have_the_five_temperaments(start):
    dealt = [simulation.temperament_of(start, each.id) for each in start.all(Gang)]
    assert (sorted(dealt[:5]), dealt[5]) == (sorted(TEMPERAMENTS), dealt[0])


def test_the_chronicle_dates_what_happens_by_the_turn_and_ranks_the_gangs_after_each(game, cats, dogs, vex):
    running(game, card(game), first=1)
    running(game, card(game, "later"), first=2)
    game.emit(absence.Absent(dogs.id, 12, "rumors", 0, 0))
    game.emit(control.Annexed(cats.id, "D4", 1, 2, None))
    game.emit(outcomes.Decided("E6", cats.id, dogs.id, None))
    game.emit(ending.TurnClosed(1, ()))
    game.emit(movement.Confronted(0, "E6", cats.id, dogs.id))
    chronicle = simulation.Chronicle()
    chronicle.note(game)
    assert replace(chronicle, standings=[]) == simulation.Chronicle(
        turns=1,
        absences=[{"turn": 1, "gang": "Sump Dogs", "roll": 12, "result": "rumors"}],
        annexations=[{"hex": "D4", "gang": "Wildcats", "entered": 1, "annexed": 2}],
        confrontations=[{"turn": 2, "hex": "E6", "attacker": "Wildcats", "defender": "Sump Dogs"}],
        events=[{"turn": 1, "name": "Rush"}],
        battles=1,
        leaders=["Wildcats"],
        winner="Wildcats",
    )
    assert [(each["gang"], each["points"]) for each in chronicle.standings] == [
        ("Wildcats", 6),
        ("Sump Dogs", 6),
    ]


def one_turn(absent, *, bail=0, **manner):
    """Simulate a turn in which Vex stands in the Sump Dogs' E6. Return its end, and its events by kind."""
    game = mapped()
    fighter(game, at="E6")
    foe(game, bail=bail, xp=31)
    change(game, gang(game), credits=70)
    steps = list(simulation.play(game, 1, absent, 1, **manner))
    return steps[-1], Counter(type(each.event) for step in steps for each in step.events)


@pytest.mark.parametrize(("manner", "reports"), [({}, 0), ({"at_a_table": True}, 1)])
def test_gangs_that_are_present_fight_or_report_and_then_spend(manner, reports):
    end, events = one_turn(0, **manner)
    assert [events[kind] for kind in (absence.Absent, tabletop.Reported, outcomes.Decided)] == [0, reports, 1]
    assert (current_turn(end).number, current_turn(end).phase) == (2, "assessment")
    assert len(end.under(Fighter, gang(end).id)) == 2


def test_absent_gangs_roll_the_d12_and_neither_fight_nor_spend():
    end, events = one_turn(1)
    assert [events[kind] for kind in (absence.Absent, confrontations.BattleOffered, outcomes.Decided)] == [
        2,
        0,
        0,
    ]
    assert gang(end).credits >= 70


@pytest.mark.parametrize("at_a_table", [False, True])
def test_a_gang_whose_rival_cannot_fight_only_offers_battle(at_a_table):
    _, events = one_turn(0, bail=500, at_a_table=at_a_table)
    assert (events[confrontations.BattleOffered], events[outcomes.Decided]) == (1, 0)


def test_a_simulated_player_whose_gang_has_fled_returns(game, cats, vex):
    standing(game, cats, status="fled")
    simulation.give_orders(game, cats)
    assert (hexes.is_on_map(game, cats.id), list(orders_of(game, cats.id).tasks)) == (True, [vex.id])
