import json

from typer.testing import CliRunner

from bot.cli import app
from rules.underhive.records import Gang
from rules.underhive.sector import grid, hexes, simulation
from rules.underhive.sector.cards.records import objectives_won


def test_the_command_prints_an_event_for_every_turn(with_events):
    arguments = ["simulate", "campaign", "--gangs", "2", "--turns", "3", "--tabletop", "--json"]
    events = json.loads(CliRunner().invoke(app, arguments).stdout)["events"]
    assert [each["turn"] for each in events] == [1, 2, 3]
    assert {tuple(each) for each in events} == {("turn", "name")}


def test_events_leave_the_map_sound_and_gangs_win_prizes(with_events):
    for game in simulation.play(simulation.founded(3, 7), 12, 0.2, 7, at_a_table=True):
        crowd = hexes.crowd(game)
        for closed in (each for each in game.all(hexes.Hex) if each.hazard):
            assert closed.owner is None
            assert all(hexes.force_of(game, gang) for gang in crowd.get(closed.spot, ()))
        assert all(gang.credits >= 0 for gang in game.all(Gang))
    assert objectives_won(game).total() >= 3


def test_five_gangs_that_take_their_stations_by_default_have_like_shares_of_the_ground():
    game = next(simulation.play(simulation.founded(5, 11), 1, 0, 11))
    bases = [each.base for each in game.all(hexes.GangMapState)]
    shares = dict.fromkeys(bases, 0)
    for here in game.all(hexes.Hex):
        first, second, *_ = sorted((grid.distance(here.spot, base), base) for base in bases)
        shares[first[1]] += first[0] < second[0]
    assert max(shares.values()) <= 1.5 * min(shares.values())
