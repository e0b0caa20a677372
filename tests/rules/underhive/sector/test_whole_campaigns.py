"""Properties of whole campaigns."""

import json
from collections import Counter
from functools import cache
from itertools import pairwise

import pytest
from typer.testing import CliRunner

from bot.cli import app
from rules.underhive import gangs, injuries, trading
from rules.underhive.records import Fighter, Gang
from rules.underhive.sector import grid, hexes, simulation
from rules.underhive.sector.action import authorities
from rules.underhive.sector.assessment import absence
from rules.underhive.sector.consolidation import deals, income
from rules.underhive.sector.hexes import Hex
from rules.underhive.sector.land import control, exile
from rules.underhive.sector.records import current_turn

# Gangs, turns, the share who are absent, and the seed.
CAMPAIGNS = [(2, 26, 0, 1), (3, 26, 0.5, 2), (8, 10, 0.2, 3), (12, 5, 0.1, 4), (4, 26, 1, 5)]
each_campaign = pytest.mark.parametrize("campaign", CAMPAIGNS, ids=str)


@cache
def steps(count, length, absent, seed):
    return list(simulation.play(simulation.founded(count, seed), length, absent, seed, at_a_table=True))


def events(game, kind):
    return [told.event for told in game.events if isinstance(told.event, kind)]


def takings(game):
    """Work out from the events alone what each gang should have gained."""
    gains = Counter()
    for told in game.events:
        match event := told.event:
            case income.Banked():
                gains[event.gang] += event.report.profit
            case injuries.BodySold() | control.Looted():
                gains[event.gang] += event.credits
            case deals.CaptiveSold():
                gains[event.captor] += event.price
            case absence.Bailed():
                gains[game.get(Fighter, event.fighters[0]).gang] -= event.credits
            case trading.Traded(selling=True):
                gains[event.holder] += event.price
            case exile.Pardoned():
                gains[event.gang] -= event.price
            case trading.Traded():
                gains[game.get(Fighter, event.holder).gang] -= event.price
            case gangs.Joined(role="ganger"):
                gains[event.gang] -= 50
            case gangs.Joined(role="heavy"):
                gains[event.gang] -= 60
    return gains


@each_campaign
def test_credits_add_up(campaign):
    for before, after in pairwise(steps(*campaign)):
        gains, fined = takings(after), {each.gang for each in events(after, authorities.Sanctioned)}
        for gang in before.all(Gang):
            assert gang.id in fined or after.get(Gang, gang.id).credits == gang.credits + gains[gang.id] >= 0
        for report in (each.report for each in events(after, income.Banked)):
            assert report.income == sum(line[2] for line in report.lines) + sum(report.extras.values())
            assert len(report.lines) <= 10
            assert report.profit <= max(0, report.income)


@each_campaign
def test_a_hex_has_one_owner_and_changes_hands_only_after_two_turns(campaign):
    for before, after in pairwise(steps(*campaign)):
        held = Counter(each.spot for gang in after.all(Gang) for each in after.under(Hex, gang.id))
        assert held == Counter(each.spot for each in after.all(Hex) if each.owner)
        assert all(hexes.hex_at(after, spot).ground in ("blank", "station") for spot in held)
        annexed = {each.spot: each for each in events(after, control.Annexed)}
        for old, new in zip(before.all(Hex), after.all(Hex), strict=True):
            if new.ground == "blank" and new.owner not in (old.owner, None):
                assert (annexed[new.spot].gang, old.claim.gang) == (new.owner, new.owner)
                assert annexed[new.spot].annexed == old.claim.entered + 1


def furthest(game, gang, start):
    """The rules of movement again, by brute force."""
    held = {each.spot for each in game.all(Hex) if each.owner == gang}
    land = {start}
    while start in held and (more := {a for a in held - land for b in land if grid.distance(a, b) == 1}):
        land |= more
    walk = land.union(*map(grid.around, land))
    return walk.union(*(line.spots for line in hexes.sector_of(game).lines if walk & set(line.spots)))


@each_campaign
def test_nobody_moves_further_than_the_rules_allow(campaign):
    moves = 0
    for before, after in pairwise(steps(*campaign)):
        moving = (current_turn(before).phase, current_turn(after).phase) == ("assessment", "movement")
        for fighter in before.all(Fighter):
            start, end = (
                hexes.whereabouts(before, fighter),
                hexes.whereabouts(after, after.get(Fighter, fighter.id)),
            )
            if start != end and moving:
                moves += 1
                assert end in furthest(before, fighter.gang, start) or after.get(Fighter, fighter.id).bail
            elif start != end and end:
                assert hexes.hex_at(after, end).owner == fighter.gang, "Only a retreat moves anyone else"
    assert moves


def test_a_campaign_in_which_everyone_is_absent_still_runs():
    played = steps(*CAMPAIGNS[-1])
    assert current_turn(played[-1]).number == 27
    assert sum(len(events(game, absence.Absent)) for game in played) == 4 * 26
    assert any(events(game, control.Annexed) for game in played)


@pytest.mark.parametrize("options", [[], ["--tabletop"]])
def test_the_command_prints_absences_and_annexations_as_json(options):
    arguments = [
        "simulate",
        "campaign",
        "--gangs",
        "5",
        "--turns",
        "4",
        "--absent",
        "0.3",
        "--json",
        *options,
    ]
    first, again = (json.loads(CliRunner().invoke(app, arguments).stdout) for _ in range(2))
    assert first == again
    assert first["turns"] == 4
    assert {tuple(each) for each in first["absences"]} == {("turn", "gang", "roll", "result")}
    assert {tuple(each) for each in first["annexations"]} == {("hex", "gang", "entered", "annexed")}
    assert {tuple(each)[:2] for each in first["confrontations"]} == {("turn", "hex")}
    assert len(first["leaders"]) == 4
    assert first["winner"] == first["leaders"][-1]
