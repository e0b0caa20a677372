"""Whatever happens in a battle can be stored, read back, told and drawn."""

import pytest
from pydantic_core import to_json

from benchmarks.battles import any_battle
from bot.app import load_features
from bot.store.visit import HOME, Caller, Campaign, Visit
from bot.ui import telling
from bot.ui.text import size
from rules.dice import RandomDice
from rules.play import Told
from rules.state import State
from rules.tagged import adapter
from rules.underhive.battle import events
from rules.underhive.catalogue import standard

load_features()


@pytest.mark.parametrize("seed", range(100, 110))
def test_every_event_of_a_battle_is_stored_and_told(seed):
    visit = Visit(Campaign(1, 1, "Dust Falls", "underhive", 1), State(), standard(), 0, Caller(), HOME)
    visit.dice = visit.hidden_dice = RandomDice(seed)
    any_battle(seed, visit)
    assert adapter(list[Told]).validate_json(to_json(visit.told)) == visit.told
    assert "wins" in (log := telling.recount(visit, visit.told, None)) or "draw" in log
    for told in visit.told:
        if isinstance(told.event, events.Digest | events.BattleEnded):
            message = telling.render(visit, told, None, live=True)
            assert size(message.text) < 1500
            assert not message.upload or message.upload.render().startswith(b"\x89PNG")
