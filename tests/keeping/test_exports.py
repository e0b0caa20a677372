import gzip
import json

import pytest
from sqlalchemy import func, select

from bot.features.exports import files
from bot.features.exports.verifying import verify
from bot.store import models
from rules.play import DAY, HOUR
from tests.support.exports import attachment, exported, forged, move_to_another_server, reseat


@pytest.fixture
async def fight(stage, gm, mara, theo):
    await gm.run("campaign create", name="The Slum Decks", system="arkbound")
    await mara.run("arkbound create", name="Juno")
    await gm.run("arkbound create", name="Hale", npc=True)
    await mara.run("roll", dice="2d6", reason="a first roll")
    await theo.run("roll", dice="3d6", reason="poison the well", secret=True)
    await gm.run("arkbound fight start", foes="Hale", hours=48)
    await mara.run("arkbound party note", text="Owes Hale")


async def test_a_campaign_moves_to_another_server_in_the_middle_of_a_fight(stage, gm, mara, theo, fight):
    await stage.wait(40 * HOUR)
    name, data = attachment(stage, await gm.run("campaign export"))
    assert name == "the-slum-decks.json"
    await gm.run("campaign delete", confirm="the slum decks")
    await stage.wait(10 * DAY)

    move_to_another_server(stage)
    host, mara, theo = reseat(gm, moderator=True), reseat(mara), reseat(theo)
    await stage.env.settle()
    seen = await host.run("campaign import", file=(name, data), channel=stage.forum)
    assert f"{host.mention} imports this campaign" in seen.public
    assert "Dice seals" in seen.public
    stage.here = stage.thread("Juno against Hale")
    assert "Owes Hale" in (await mara.run("arkbound sheet")).private
    assert "poison the well" in (await theo.run("log")).private
    assert "poison the well" not in (await mara.run("log")).private

    await host.run("gm undo")
    await host.press("Undo it")
    assert "Owes Hale" not in (await mara.run("arkbound sheet")).private
    assert not (await stage.wait(7 * HOUR)).public
    assert "the turn passes for Juno" in (await stage.wait(HOUR)).public
    await mara.run("roll", dice="5d6")
    verdict = verify(files.unpack(await exported(host)))
    assert (verdict.faults, verdict.dice(opened=True), verdict.dice(opened=False)) == ([], 7, 3)


async def test_an_export_is_announced_and_holds_no_closed_secret(engine, gm, fight):
    seen = await gm.run("campaign export")
    assert f"{gm.mention} exports the campaign" in seen.public
    assert not any(each.attachments for each in seen.messages if each.visible_to(None))
    data = attachment(gm.stage, seen)[1].decode()
    async with engine.connect() as connection:
        seals = list(await connection.scalars(select(models.seals.c.state).order_by(models.seals.c.id)))
    assert [seal["secret"] in data for seal in seals] == [True, False, False]
    assert "poison the well" in data


async def test_a_players_log_is_the_same_whether_or_not_a_rival_has_secrets(mara, theo, fight):
    await mara.run("roll", dice="d6", reason="my own", secret=True)
    before = json.loads(await exported(mara))
    await theo.run("roll", dice="3d6", secret=True)
    seen = await mara.run("campaign export")
    assert not seen.public
    data = attachment(mara.stage, seen)[1]
    after = json.loads(data)
    assert (after["campaign"], after["journal"]) == (before["campaign"], before["journal"])
    assert b"my own" in data
    assert b"poison" not in data
    own = after["journal"][-1]
    assert (own["draws"], own["told"][0]["draw"], "seq" in own) == ({}, None, False)


async def test_only_a_gm_can_name_a_campaign_from_elsewhere(stage, gm, mara, fight):
    stage.here = stage.guild.create_text_channel("elsewhere")
    assert await mara.suggestions("campaign export", "name") == []
    assert "no campaign of yours" in (await mara.run("campaign export", name="The Slum Decks")).private
    assert files.unpack(await exported(gm, name="slum"))["format"] == "hivepost-campaign"
    assert files.unpack(await exported(gm, name="slum", only_log=True))["format"] == "hivepost-log"


async def test_a_file_too_large_for_discord_is_gzipped(stage, gm, fight, monkeypatch):
    monkeypatch.setattr(files, "MOST_SENT", 5000)
    name, data = attachment(stage, await gm.run("campaign export"))
    assert name.endswith(".json.gz")
    stage.here = stage.guild.create_text_channel("copy")
    assert "Imported" in (await gm.run("campaign import", file=(name, data), name="Copy")).private


async def test_a_file_that_cannot_be_imported_says_why_and_changes_nothing(stage, engine, gm, mara, fight):
    log, data = await exported(mara), await exported(gm)
    assert "played there already" in (await gm.run("campaign import", file=("a", data), name="B")).private
    stage.here = stage.guild.create_text_channel("copy")
    assert "Manage Threads" in (await mara.run("campaign import", file=("a", data))).private
    assert "is taken" in (await gm.run("campaign import", file=("a", data))).private
    document = json.loads(data)
    first, *rest = document["records"]
    newer_field = first | {"state": first["state"] | {"pronouns": "she"}}
    orphaned = [each | {"member": 999} for each in document["journal"]]
    for cause, file in (
        ("only a log", log),
        ("isn't whole JSON", data[:-100]),
        ("isn't whole JSON", b"[" * 100_000),
        ("isn't UTF-8", data.decode().encode("utf-16")),
        ("isn't a Hivepost export", b"{}"),
        ("is empty", b""),
        ("can't read its version", forged(document | {"version": "1"})),
        ("cut short", gzip.compress(data)[:-100]),
        ("changed after", data.replace(b"Juno", b"Juni")),
        ("newer Hivepost. This one has to be upgraded", forged(document | {"version": files.VERSION + 1})),
        ("can't read line 1 of its records", forged(document | {"records": [newer_field, *rest]})),
        ("can't read line 1 of its records", forged(document | {"records": [first | {"kind": "Ship"}]})),
        ("line 1 of its journal", forged(document | {"journal": orphaned})),
        ("null character", forged(json.loads(data.replace(b'"label":"roll"', rb'"label":"\u0000"')))),
        ("the most is 10 MB", bytes(10 * 2**20 + 1)),
        ("48 MB unpacked", gzip.compress(bytes(2**20)) * 5000),
        ("5,000,000 values", b"[" + b"[]," * 3_000_000 + b"[]]"),
    ):
        assert cause in (await gm.run("campaign import", file=("a.json", file), name="Copy")).private
    async with engine.connect() as connection:
        assert await connection.scalar(select(func.count()).select_from(models.campaigns)) == 1

    resaved = "\ufeff" + json.dumps(document, indent=2, sort_keys=True).replace("\n", "\r\n")
    assert "Imported" in (await gm.run("campaign import", file=("a", resaved.encode()), name="Copy")).private
