import json
from dataclasses import replace

import pytest

from rules.errors import Refusal
from rules.underhive.catalogue import standard
from rules.underhive.houserules import records
from rules.underhive.houserules.records import HouseRules, Proposal
from tests.rules.underhive.builders import new_game
from tests.rules.underhive.houserules.files import GUN, RAT, amend, game_with


def test_only_the_departures_are_stored():
    changed = amend("[roles.leader]\nprofile.ws = 5\neffects.leads = false\ncost = 120")
    assert json.loads(records.write_down(changed)) == {
        "roles": {"leader": {"effects": {"leads": False}, "profile": {"ws": 5}}}
    }


def test_a_campaign_finds_its_catalogue_without_building_it_again():
    game = game_with(GUN)
    assert records.catalogue_of(game) is game.catalogue
    assert records.catalogue_of(new_game()) is standard()


def test_new_rules_take_the_place_of_the_old_and_are_a_new_edition():
    game = game_with(GUN)
    before = records.edition(game)
    records.adopt(game, records.write_down(amend(RAT)))
    assert (len(game.all(HouseRules)), "zap" in game.catalogue.items) == (1, False)
    assert records.edition(game) != before


def test_rules_belong_to_every_history_and_a_proposal_to_none():
    assert (HouseRules(7, "{}").scope, Proposal.undoable) == (0, False)


def test_rules_are_stored_in_a_hundred_thousand_characters():
    def with_text(length):
        sword = replace(standard().items["sword"], text="é" * length)
        return replace(standard(), items=standard().items | {"sword": sword})

    room = 100_000 - len('{"items":{"sword":{"text":""}}}')
    assert len(records.write_down(with_text(room))) == 100_000
    with pytest.raises(Refusal, match="100,001 characters, and the most is 100,000"):
        records.write_down(with_text(room + 1))
