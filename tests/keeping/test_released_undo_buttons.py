from pathlib import Path
from unittest.mock import patch

import pytest
from sqlalchemy import select

from bot.core.requests import UnknownRequest, decode
from bot.delivery.clock import Clock
from bot.features.journal.actions import Undone
from bot.store.context import Caller
from bot.store.models import campaigns, patches
from bot.store.store import Draft
from rules.audience import Member
from rules.underhive.records import Gang

BACKUP = Path(__file__).parents[1] / "fixtures/stored/0.1.0/backup.zip"


async def test_an_old_undo_button_works_and_cannot_probe_later_entries(stage, restore):
    with patch.object(Clock, "fire_due"):
        await restore(BACKUP)
    store = stage.bot.store
    latest = select(patches.c.campaign_id, patches.c.seq).join_from(
        patches, campaigns, patches.c.campaign_id == campaigns.c.id
    )
    async with store.direct.connect() as connection:
        found = await connection.execute(
            latest.where(campaigns.c.system == "underhive").order_by(patches.c.seq.desc())
        )
    campaign, seq = found.first()
    gm = next(each.user for each in (await store.look(campaign)).all(Member) if each.gm)

    async def write(cause, change):
        async def work(ctx, history):
            await change(ctx, history)
            return Draft([])

        return (await store.write(Caller(cause, gm, campaign=campaign), work)).ctx

    def press(seq):
        return write(f"press:{seq}", decode(f'[{campaign},"Undo",{seq}]', {})[1].perform)

    async def found_a_gang(ctx, history):
        ctx.put(Gang(ctx.new_id(), "Latecomers", "escher", None))
        ctx.emit(Undone(None))

    assert (await press(seq)).undoes == seq

    later = (await write("later", found_a_gang)).campaign.entries + 1
    async with store.read(Caller(campaign=campaign)) as (_, history):
        assert await history.patch(later)
    for probe in (later, later + 1):
        with pytest.raises(UnknownRequest):
            await press(probe)
