import json
import shutil
import stat
from datetime import UTC, datetime, timedelta
from importlib.resources import files as package
from zipfile import ZipFile

import pytest
from sqlalchemy import text

from bot.features.exports import files
from bot.features.exports.verifying import verify
from bot.runtime.errors import StartupError
from bot.store import packing, restoring, schema
from bot.store.database import connect, open_engine
from rules.errors import Refusal
from rules.play import DAY, HOUR
from tests.support.exports import exported

NEXT_MIGRATION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "9999", "{head}"

def upgrade():
    op.add_column("campaigns", sa.Column("motto", sa.Text, server_default="none"))
"""
NULL = r"\N"
A_CAMPAIGN = """INSERT INTO campaigns (guild, name, system, ended, entries, public_entries, next_id, draws,
    hidden_draws) VALUES (1, 'Dust Falls', 'underhive', true, 0, 0, 1, 0, 0)"""


async def ask(url, query):
    async with open_engine(url) as engine, engine.begin() as connection:
        result = await connection.execute(text(query))
        return result.scalar() if result.returns_rows else None


async def put_back(url, path, backups, replace=True):
    async with open_engine(url) as engine:
        return await restoring.restore(engine, path, backups, replace=replace)


@pytest.fixture
async def saved(database_url, backups):
    await ask(database_url, A_CAMPAIGN)
    async with open_engine(database_url) as engine:
        path = await backups.take(engine, "manual")
    await ask(database_url, "UPDATE campaigns SET name = 'Later'")
    return path


@pytest.fixture
def next_version(tmp_path, monkeypatch):
    folder = shutil.copytree(package("migrations"), tmp_path / "migrations")
    (folder / "versions" / "9999.py").write_text(NEXT_MIGRATION.format(head=schema.revisions()[-1]))
    return lambda: monkeypatch.setattr(schema, "files", lambda name: folder)


def rewritten(path, name, change):
    copy = path.with_name("copy.zip")
    with ZipFile(path) as old, ZipFile(copy, "w") as new:
        for each in old.namelist():
            new.writestr(each, change(old.read(each)) if each == name else old.read(each))
    return copy


async def test_a_restore_announces_itself_and_starts_new_secrets(engine, gm, mara, backups, restore):
    await gm.run("campaign create", name="Dust Falls")
    await mara.run("roll", dice="2d6", reason="before")
    await mara.run("roll", dice="3d6", secret=True)
    path = await backups.take(engine, "manual")
    await mara.run("roll", dice="2d6", reason="afterwards")

    posted = (await restore(path)).public
    assert "has restored a backup" in posted
    assert (posted.count("is opened"), posted.count("Dice seals ")) == (1, 1)
    log = (await mara.run("log")).private
    assert ("before" in log, "afterwards" in log) == (True, False)
    await mara.run("roll", dice="4d6", secret=True)
    await gm.run("campaign end")
    await gm.press("End the campaign")
    verdict = verify(files.unpack(await exported(gm)))
    assert (verdict.faults, [seal.dice for seal in verdict.seals]) == ([], [2, 3, 0, 4])
    assert verdict.dice(opened=False) == 0


async def test_a_button_of_a_campaign_that_a_restore_lost_acts_on_no_other(engine, gm, backups, restore):
    path = await backups.take(engine, "manual")
    await gm.run("campaign create", name="Lost")
    asked = await gm.run("campaign end")
    await restore(path)
    await gm.run("campaign create", name="New")
    assert "No campaign" in (await gm.press("End the campaign", on=asked)).private


async def test_live_data_is_replaced_only_when_asked_and_is_saved_first(database_url, saved, backups):
    assert stat.S_IMODE(saved.stat().st_mode) == 0o600
    await ask(database_url, "CREATE TABLE another_programs AS SELECT 1 AS one")
    with pytest.raises(Refusal, match=r"has 1 campaign in it.*--replace"):
        await put_back(database_url, saved, backups, replace=False)
    async with connect(database_url):
        with pytest.raises(Refusal, match="is running"):
            await put_back(database_url, saved, backups)
    assert await ask(database_url, "SELECT name FROM campaigns") == "Later"

    done = await put_back(database_url, saved, backups)
    assert await ask(database_url, "SELECT name FROM campaigns") == "Dust Falls"
    assert await ask(database_url, "SELECT one FROM another_programs") == 1
    await put_back(database_url, shutil.copy(done.former, saved.parent / "former.zip"), backups)
    assert await ask(database_url, "SELECT name FROM campaigns") == "Later"


async def test_a_bad_backup_says_why_and_changes_nothing(database_url, saved, backups):
    def manifest(**changes):
        return lambda data: json.dumps(json.loads(data) | changes)

    for cause, name, change in (
        ("newer Hivepost", "hivepost-backup.json", manifest(schema="9999")),
        ("newer Hivepost", "hivepost-backup.json", manifest(version=2)),
        ("isn't a whole", "hivepost-backup.json", lambda data: b"[]"),
        ("is damaged", "campaigns.copy", lambda data: data[:10]),
        ("is damaged", "hivepost-backup.json", manifest(tables={})),
    ):
        with pytest.raises(Refusal, match=cause):
            await put_back(database_url, rewritten(saved, name, change), backups)
    saved.write_bytes(saved.read_bytes()[:-50])
    with pytest.raises(Refusal, match="isn't a whole"):
        await put_back(database_url, saved, backups)
    assert await ask(database_url, "SELECT name FROM campaigns") == "Later"


async def test_a_backup_whose_journal_cannot_be_unpacked_changes_nothing(
    database_url, saved, backups, monkeypatch
):
    monkeypatch.setattr(packing, "MOST_BYTES", 1000)
    campaign = await ask(database_url, "SELECT id FROM campaigns")
    with ZipFile(saved) as archive:
        columns = json.loads(archive.read("hivepost-backup.json"))["tables"]["journal"]

    def with_entry(told):
        row = {"campaign_id": campaign, "seq": 1, "cause": 1, "at": 0, "draws": "{}", "insiders": "{}"}
        row |= {"told": rf"\\x{told.hex()}", "opening": ""}
        return rewritten(saved, "journal.copy", lambda _: "\t".join(str(row.get(it, NULL)) for it in columns))

    for told in (b"junk", packing.pack([])[:-2], packing.pack(["x" * 1000])):
        with pytest.raises(Refusal, match="is damaged"):
            await put_back(database_url, with_entry(told), backups)
    assert await ask(database_url, "SELECT name FROM campaigns") == "Later"
    await put_back(database_url, with_entry(packing.pack([])), backups)
    assert await ask(database_url, "SELECT count(*) FROM journal") == 1


async def test_an_upgrade_is_backed_up_and_can_be_gone_back_on(
    database_url, saved, backups, next_version, monkeypatch
):
    async with connect(database_url, backups):
        assert [each.reason for each in backups.all()] == ["manual"]
    next_version()
    with pytest.raises(StartupError, match="was not upgraded"):
        await connect(database_url, type(backups)(saved / "no folder")).__aenter__()
    async with connect(database_url, backups):
        (before,) = [each.path for each in backups.all() if each.reason == "before-upgrade"]
    await put_back(database_url, saved, backups)
    assert await ask(database_url, "SELECT name || motto FROM campaigns") == "Dust Fallsnone"

    monkeypatch.undo()
    with pytest.raises(StartupError, match=r"newer Hivepost.*hivepost restore"):
        await connect(database_url).__aenter__()
    await put_back(database_url, before, backups)
    async with connect(database_url):
        assert await ask(database_url, "SELECT name FROM campaigns") == "Later"


async def test_one_backup_is_taken_each_day(stage, upkeep, backups):
    for wait in (0, 0, DAY, DAY):
        await stage.wait(wait)
        for _ in range(2):
            await upkeep.run_once(lambda guild: True)
    assert [each.reason for each in backups.all()] == ["daily"] * 3


async def test_rotation_keeps_fourteen_days_of_running_and_every_manual_backup(engine, backups):
    start = datetime(2030, 1, 1, 12, tzinfo=UTC)
    backups.folder.mkdir()
    for name in ["20291231-000000-manual", "20291231-000000-before-upgrade", "20299999-000000-daily"]:
        (backups.folder / f"hivepost-{name}.zip").touch()
    for day in range(1, 13):
        (backups.folder / f"hivepost-203001{day:02}-120000-daily.zip").touch()
    await backups.take_daily(engine, start + timedelta(days=100))
    assert await backups.take_daily(engine, start + timedelta(days=100, seconds=HOUR)) is None
    assert len(backups.all()) == 15
    for day in (101, 102):
        await backups.take_daily(engine, start + timedelta(days=day))
    assert [each.reason for each in backups.all()] == ["manual", *["daily"] * 14]
    assert backups.all()[1].made == start + timedelta(days=1)
