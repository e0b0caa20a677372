"""Whatever happens in a battle can be stored, read back, told and drawn."""

import pytest
from pydantic_core import to_json

from benchmarks.battles import any_battle
from bot.app import load_features
from bot.store.context import HOME, Caller, Campaign, CampaignContext
from bot.ui import rendering
from bot.ui.text import size
from rules.dice import RandomDice
from rules.play import RecordedEvent
from rules.state import State
from rules.tagged import adapter
from rules.underhive.battle.state import events
from rules.underhive.catalogue import standard

load_features()


@pytest.mark.parametrize("seed", range(100, 110))
def test_every_event_of_a_battle_is_stored_and_told(seed):
    ctx = CampaignContext(
        Campaign(1, 1, "Dust Falls", "underhive", 1), State(), standard(), 0, Caller(), HOME
    )
    ctx.dice = ctx.hidden_dice = RandomDice(seed)
    any_battle(seed, ctx)
    assert adapter(list[RecordedEvent]).validate_json(to_json(ctx.events)) == ctx.events
    assert "wins" in (log := rendering.render_entry(ctx, ctx.events, None)) or "draw" in log
    for told in ctx.events:
        if isinstance(told.event, events.Digest | events.BattleEnded):
            message = rendering.render(ctx, told, None, live=True)
            assert size(message.text) < 1500
            assert not message.upload or message.upload.render().startswith(b"\xff\xd8")
