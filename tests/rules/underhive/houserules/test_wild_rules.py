"""Whatever house rules are accepted, every rule still finishes."""

import os
import random
from contextlib import suppress
from dataclasses import replace

import pytest

from rules import choices
from rules.errors import Refusal
from rules.underhive import advancement, creation, gangs, injuries, territory, trading
from rules.underhive.battle.setup import starting
from rules.underhive.battle.setup.staging import Setup
from rules.underhive.battle.state.records import Battle
from rules.underhive.catalogue import standard
from rules.underhive.houserules import records
from rules.underhive.houserules.amending import validate_stored
from rules.underhive.records import Fighter
from rules.underhive.sector import simulation
from rules.underhive.sector.consolidation import income
from rules.underhive.sector.records import require_turn
from tests.rules.underhive.battle.test_random_play import step
from tests.rules.underhive.builders import asked, change, fighter, gang, new_game, now
from tests.support.wild_rules import barren_rules, novelties, wild_rules

SEEDS = range(int(os.environ.get("WILD_SEEDS", 2)))


def answer_all(game, pick):
    while waiting := asked(game):
        assert len(waiting[0].options) <= 25
        choices.answer(game, waiting[0], pick.choice(waiting[0].options).key)


def muster(game, pick, side):
    def some(section, count):
        keys = novelties(game.catalogue, section) or list(getattr(game.catalogue, section))
        return pick.sample(keys, min(count, len(keys)))

    of = gang(game, f"Gang {side}", *some("houses", 1))
    for number, role in enumerate([*some("roles", 2), "heavy"]):
        made = fighter(game, f"{side} {number}", role, of=of, kit=some("items", 8), skills=some("skills", 4))
        injuries.wound(game, made, *some("injuries", 1))
        yield now(game, made)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_campaign_can_be_played_by_any_rules_that_are_accepted(seed):
    pick = random.Random(seed)
    catalogue = barren_rules(pick) if seed % 3 == 1 else wild_rules(pick)
    game = new_game(seed=seed)
    records.adopt(game, records.write_down(catalogue))
    validate_stored(game)
    setup = Setup(field="random", autopilot=True)
    starting.start(game, [each for side in "AB" for each in muster(game, pick, side)], setup=setup)
    answer_all(game, pick)
    battle = starting.start(game, [each for side in "CD" for each in muster(game, pick, side)])
    for _ in range(150):
        if not now(game, battle).over:
            game = step(game, now(game, battle), pick)
    home = gang(game, "Home", credits=10**6)
    for role in catalogue.roles.values():
        with suppress(Refusal):
            if role.playable:
                creation.create(game, home, role, home.boss, f"New {role.key}")
            if role.hired_xp:
                gangs.hire(game, now(game, home), role, home.boss, None)
    trading.find_offers(game, home.id, 30)
    for each in game.under(Fighter, home.id):
        for _ in range(4):
            with suppress(Refusal):
                advancement.advance(game, change(game, each, xp=401))
            answer_all(game, pick)
        territory.discover(game, home)
        answer_all(game, pick)
        income.work(game, now(game, each), territory.sites(game, home.id)[-1])
        injuries.roll(game, injuries.Casualty(each.id, None, story=False))
    assert next(iter(game.all(Battle))).over
    sector = simulation.founded(2, seed)
    # The simulated players count on a Ganger with a lasgun.
    usual = {"roles": catalogue.roles | {"ganger": standard().roles["ganger"]}}
    sector.catalogue = replace(
        catalogue, **usual, items=catalogue.items | {"lasgun": standard().items["lasgun"]}
    )
    *_, last = simulation.play(sector, 3, 0.3, seed, at_a_table=True)
    assert require_turn(last).number == 4
