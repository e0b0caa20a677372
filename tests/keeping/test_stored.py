"""What a released version stored opens, whole, in this one. So does what this one stores."""

import re
from unittest.mock import patch

import pytest
from sqlalchemy import select

from bot.delivery.clock import Clock
from bot.features.exports import exporting, files, reading
from bot.features.exports.verifying import verify
from bot.store import models
from bot.store.context import Caller
from bot.store.seals import Seal
from rules.audience import Member
from rules.deadlines import Deadline
from tests.fixtures.campaigns import PERSONAL
from tests.fixtures.make import STORED, make
from tests.support.exports import everything, exported


@pytest.mark.parametrize("folder", sorted(STORED.glob("*")), ids=lambda folder: folder.name)
async def test_a_released_versions_backup_and_exports_open(stage, gm, restore, folder):
    await open_all(stage, gm, restore, folder)


async def test_this_versions_backup_and_exports_open(stage, gm, restore, tmp_path):
    cast, channels = await make(stage, tmp_path)
    await open_all(stage, gm, restore, tmp_path)

    assert await personal_data(cast) == [*PERSONAL, str(cast.mara.actor.id)]
    for seat in (cast.gm, cast.mara, cast.theo):
        await seat.run("privacy erase", confirm=True)
    for stage.here in channels.values():
        assert b"a former player" in await exported(gm), "Every entry can be worded without its words"
    assert await personal_data(cast) == []


async def personal_data(cast):
    stored = await everything(cast.server.bot.store.engine)
    return [text for text in (*PERSONAL, str(cast.mara.actor.id)) if re.search(rf"\b{text}\b", stored)]


async def open_all(stage, gm, restore, folder):
    # The fixture's server and channels are not on this stage, which would stop its campaigns' clocks.
    with patch.object(Clock, "fire_due"):
        await restore(folder / "backup.zip")
    exports = sorted(folder.glob("*.json.gz"))
    assert len(exports) >= 6
    for path in exports:
        data = path.read_bytes()
        for file in (data, path.with_name(path.name.replace("json", "log")).read_bytes()):
            verdict = verify(files.unpack(file))
            assert verdict.faults == []
            assert verdict.dice(opened=True) > 0
        export = reading.read(data)
        await assert_holds(stage, export, export.header.campaign.name, changed=(Seal,))

        stage.here = stage.guild.create_text_channel(f"imported-{path.stem}")
        name = f"{export.header.campaign.name} again"
        assert "Imported" in (await gm.run("campaign import", file=(path.name, data), name=name)).private
        await assert_holds(stage, export, name, changed=(Seal, Deadline, Member))


async def assert_holds(stage, export, name, changed):
    """The campaign has the export's records and journal, its dice verify, and every entry can be worded."""
    store = stage.bot.store
    async with store.direct.connect() as connection:
        id = await connection.scalar(select(models.campaigns.c.id).where(models.campaigns.c.name == name))
    gm = next(each for each in export.records if isinstance(each, Member) and each.gm)
    async with store.read(Caller(user=gm.user, campaign=id)) as (ctx, history):
        data = await exporting.whole_campaign(ctx, history)
        log = files.unpack(await exporting.log_as_seen(ctx, history))
    now = reading.read(data)
    kept = [[each for each in side.records if not isinstance(each, changed)] for side in (now, export)]
    assert kept[0] == kept[1]
    assert now.journal[: len(export.journal)] == export.journal
    assert now.words[: len(export.words)] == export.words
    assert len(log["journal"]) >= export.header.campaign.public_entries
    assert verify(files.unpack(data)).faults == []
