"""The store never loses a change or a stored key without a word."""

from dataclasses import replace

import pytest
from pydantic import ValidationError
from sqlalchemy import text

from bot.store.context import Caller
from bot.store.store import Draft, Store
from rules.play import RecordedEvent
from rules.tagged import adapter
from rules.underhive.records import Fighter


def calling(stage, seat):
    return Caller("test", seat.actor.id, stage.guild.id, stage.channel.id)


async def test_a_change_with_no_event_is_an_error(campaign, stage, gm, mara):
    async def enrol(ctx, history):
        ctx.enrol(mara.actor.id)
        return Draft([])

    async def promote(ctx, history):
        ctx.put(replace(ctx.me, gm=True))
        return Draft([])

    await stage.bot.store.write(calling(stage, mara), enrol)
    with pytest.raises(RuntimeError, match="Member was changed, but no event"):
        await stage.bot.store.write(calling(stage, mara), promote)


async def test_a_stored_record_with_an_unknown_key_does_not_load(campaign, stage, engine):
    async with engine.begin() as connection:
        id = await connection.scalar(
            text("""UPDATE members SET state = state || '{"rank": 1}' RETURNING campaign_id""")
        )
    with pytest.raises(ValidationError, match="rank"):
        await Store(engine).look(id)


VEX = {"id": 1, "name": "Vex", "gang": 2, "player": None, "origin": "ganger", "role": "ganger"}


@pytest.mark.parametrize(
    ("kind", "stored"),
    [
        (Fighter, VEX | {"body": {"luck": 1}}),
        (RecordedEvent, {"event": {"tag": "Lapsed", "label": "No", "luck": 1}}),
        (RecordedEvent, {"event": {"tag": "Lapsed", "label": "No"}, "luck": 1}),
    ],
)
def test_an_unknown_key_is_an_error_at_any_depth(kind, stored):
    with pytest.raises(ValidationError, match="luck"):
        adapter(kind).validate_python(stored)
