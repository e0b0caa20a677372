"""The backup holds the rows that release 0.1.0 left in tests/process/upgrade.py, two rounds into a battle."""

from pathlib import Path
from unittest.mock import patch

from sqlalchemy import select

from bot.delivery.clock import Clock
from bot.games.underhive.battles.plans.actions import SettleBattle
from bot.games.underhive.sector.actions import AdvancePhase
from bot.store.context import Caller
from bot.store.models import campaigns
from bot.ui.finishing import finish
from rules.audience import Member
from rules.underhive.battle.state.records import Battle
from rules.underhive.sector.records import require_turn

BACKUP = Path(__file__).parents[1] / "fixtures/mid-battle-0.1.0.zip"


async def test_a_released_versions_battle_and_turn_are_played_to_their_ends(stage, restore):
    # The backup's server and channels are not on this stage, which would stop its clock.
    with patch.object(Clock, "fire_due"):
        await restore(BACKUP)
    store = stage.bot.store
    async with store.direct.connect() as connection:
        campaign = await connection.scalar(select(campaigns.c.id))
    before = await store.look(campaign)
    (battle,), (gm,) = before.all(Battle), [each.user for each in before.all(Member) if each.gm]
    assert (battle.round, battle.over, require_turn(before).phase) == (2, False, "assessment")

    for step, action in enumerate([SettleBattle(), *[AdvancePhase(now=True)] * 4]):

        async def work(ctx, history, action=action):
            await action.perform(ctx, history)
            return finish(ctx)

        await store.write(Caller(f"step:{step}", gm, campaign=campaign), work)
    after = await store.look(campaign)
    assert (after.get(Battle, battle.id).over, require_turn(after).number) == (True, 2)
