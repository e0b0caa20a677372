"""Anything that players and the GM may do, in any order, leaves a campaign that the clock can run."""

import random
from contextlib import suppress

import pytest
from pydantic_core import to_json

from bot.app import load_features
from bot.games.underhive.sector.maps.pages import picture
from bot.store.context import Caller, Campaign, CampaignContext
from bot.ui import rendering
from rules import choices, deadlines
from rules.dice import RandomDice
from rules.errors import Refusal
from rules.tagged import adapter
from rules.underhive import gangs
from rules.underhive.records import Gang
from rules.underhive.sector import hexes, simulation, timing, turns
from rules.underhive.sector.action import authorities, confrontations, tabletop
from rules.underhive.sector.assessment import away, conditions, orders
from rules.underhive.sector.hexes import Hex
from rules.underhive.sector.land import control, exile
from rules.underhive.sector.maps import map_edits
from rules.underhive.sector.records import JOURNEYS, Order, Terms, current_turn, unsettled

load_features()


def march(game, gang, pick):
    fighters, ways, task = (
        hexes.at_large(game, gang.id),
        orders.travel_options_of(game, gang.id),
        pick(JOURNEYS),
    )
    if ways and fighters:
        party = fighters[: pick(range(1, 6))]
        for there in orders.destinations(game, ways, party, task)[pick(range(4)) :][:1]:
            orders.give(game, gang, {each.id: Order(task, there.spot) for each in party})


def settle(game, pick):
    for clash in unsettled(game)[pick(range(2)) :][:1]:
        fighters = tuple(each.id for each in confrontations.line_up(game, clash))
        result = tabletop.Result(pick([None, *clash.sides]), fighters, fighters[:: pick([2, 5])])
        if pick(range(4)):
            tabletop.report(game, clash, pick([None, *clash.sides]), result)
        else:
            confrontations.fight(game, clash, Terms("freeform"))


def meddle(game, pick):
    gang, other = (pick(list(game.all(Gang))) for _ in range(2))
    here = (
        pick(game.under(Hex, gang.id) or list(game.all(Hex))) if pick(range(3)) else pick(list(game.all(Hex)))
    )
    deeds = [
        *[lambda: march(game, gang, pick), lambda: settle(game, pick)] * 5,
        *[lambda: map_edits.set_owner(game, here, pick([None, other]))] * 5,
        lambda: map_edits.set_ground(game, here, pick(["blank", "station", "neutral"])),
        lambda: map_edits.set_land(game, here, pick(list(game.catalogue.lands.values()))),
        lambda: map_edits.declare_hazard(game, here),
        lambda: [map_edits.lift_hazard(game, each) for each in list(game.all(Hex)) if each.hazard],
        lambda: map_edits.relocate(game, hexes.at_large(game, other.id)[: pick([3, 20])], here),
        lambda: map_edits.stage_confrontation(game, here, other, gang),
        lambda: authorities.send(game, pick(["arbites", "pdf", "flamingos", "guilders"]), here),
        lambda: authorities.stand_down(game, gang),
        lambda: authorities.sanction(game, gang),
        lambda: exile.pardon(game, gang, free=True),
        lambda: exile.return_to_sector(game, gang),
        lambda: control.invite(game, gang, other, welcome=pick([True, False])),
        lambda: conditions.declare(game, None, pick([None, gang.id])),
        lambda: away.leave(game, gang, pick(["hold", "expand", "repeat"]), autopilot=False, turns=1),
        lambda: timing.extend(game, 3600),
        lambda: [
            choices.answer(game, each, pick(each.options).key) for each in list(game.all(choices.Choice))[:1]
        ],
    ]
    pick(deeds)()


def ctx(state, now, dice):
    campaign = Campaign(1, 1, "Dust Falls", "underhive", 1)
    made = CampaignContext(campaign, state, state.catalogue, now, Caller(), "home")
    made.dice = made.hidden_dice = dice
    made.renew_dice = lambda: None
    return made


def checked(game):
    """Every event can be told, and every record stored and read back."""
    assert not game.dice.rolls
    for told in game.events:
        rendering.render(game, told, None, live=True)
    for record in filter(None, (new for _, new in game.changes())):
        assert adapter(type(record)).validate_json(to_json(record)) == record
    for here in game.all(Hex):
        assert not here.owner or (hexes.map_state_of(game, here.owner).on_map and not here.hazard)
        assert here.land or not here.owner or here.ground == "station"
    return game


@pytest.mark.parametrize("seed", range(3))
def test_the_clock_is_never_refused(seed):
    pick, dice = random.Random(seed).choice, RandomDice(seed)
    game = simulation.founded(3, seed)
    muties = gangs.found(game, "Muties", "goliath", None)
    for _ in range(4):
        gangs.enlist(game, muties, game.catalogue.roles["ganger"], None)
    turns.advance(game, None)
    map_edits.relocate(game, hexes.at_large(game, muties.id), hexes.hex_at(game, "C3"))
    while current_turn(game).number < 6:
        for _ in range(6):
            with suppress(Refusal):
                meddle(attempt := ctx(game, game.now, dice), pick)
                game = checked(attempt)
            dice.take()
        turn = current_turn(game)
        while (current_turn(game).id, current_turn(game).phase) == (turn.id, turn.phase):
            due = min(game.all(deadlines.Deadline), key=lambda each: each.at)
            deadlines.fire_deadline(game := ctx(game, max(game.now, due.at), dice), due)
            checked(game)
    assert picture(game, game.viewer).render().startswith(b"\xff\xd8")
