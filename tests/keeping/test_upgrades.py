"""A stored field is upgraded in every place where it is kept."""

import json
import re
from importlib.resources import files as package
from pathlib import Path
from zipfile import ZipFile

import pytest
from sqlalchemy import select, text

from bot.features.exports import files
from bot.store import restoring, upgrades
from bot.store.database import open_engine
from bot.store.models import journal
from bot.store.packing import pack, unpack
from bot.store.table_upgrades import upgrade_tables
from bot.store.upgrades import Default, Rename, Reshape
from tests.fixtures.make import STORED

RELEASED = STORED / "0.1.0"
PLACES = {"sheets": "state", "facts": "state", "journal": "told", "patches": "patch"}
STEPS = (
    Rename("Gun", "shots", "rounds"),
    Reshape("Gun", "sights.*.range", lambda inches: inches * 2),
    Default("Gun", "jams", value=False),
)
OLD = {"shots": 3, "sights": [{"range": 4}]}
NEW = {"rounds": 3, "sights": [{"range": 8}], "jams": False}
AS_JSONB = "CAST(:data AS text)::jsonb"
TAG = {"tag": "Gun"}


@pytest.fixture
def next_version(monkeypatch):
    monkeypatch.setitem(upgrades.STEPS, upgrades.VERSION + 1, STEPS)
    return upgrades.VERSION + 1


def patch_of(gun):
    """One deleted record, and one of which a single field changed."""
    first = next(iter(gun))
    return [{"kind": "Gun", "old": {"id": 1} | gun}, {"kind": "Gun", "old": {first: 1}}]


async def values_in(connection, table, column):
    found = await connection.scalars(text(f"SELECT DISTINCT {column} FROM {table}"))
    return [unpack(each) if table == "journal" else each for each in found]


async def test_a_backup_and_then_every_table_is_upgraded(engine, backups, next_version):
    await engine.dispose()
    async with open_engine(engine.url) as alone:
        await restoring.restore(alone, RELEASED / "backup.zip", backups, replace=True)
    async with engine.connect() as connection:
        for table, column in PLACES.items():
            stored = json.dumps(await values_in(connection, table, column))
            assert '"fray":' not in stored
            assert '"deed":' not in stored
            assert '"encounter":' in stored or '"action":' in stored

        fighters = await connection.execute(text("SELECT name, class, status, xp, state FROM fighters"))
        for *columns, state in fighters.all() or pytest.fail("The backup has fighters"):
            assert columns == [state[name] for name in ("name", "role", "status", "xp")]

        manual = (Path(__file__).parents[2] / "docs" / "data.md").read_text()
        roster, turns = re.findall(r"^SELECT [^;]+", manual, re.MULTILINE)
        assert (await connection.execute(text(roster))).first().house
        assert (await connection.execute(text(turns))).first().deadline

    def kept(gun):
        told = [{"event": {"tag": "Fired", "gun": TAG | gun}}]
        return {"facts": gun, "journal": told, "patches": patch_of(gun), "outbox": {"upload": TAG | gun}}

    columns = PLACES | {"outbox": "post"}
    async with engine.execution_options(isolation_level="READ COMMITTED").connect() as connection:
        await connection.execute(text("UPDATE facts SET kind = 'Gun'"))
        await connection.execute(
            text("INSERT INTO outbox (campaign_id, lane, post) SELECT id, 'home', '{}' FROM campaigns")
        )
        for table, data in kept(OLD).items():
            value, sql = (pack(data), ":data") if table == "journal" else (json.dumps(data), AS_JSONB)
            await connection.execute(text(f"UPDATE {table} SET {columns[table]} = {sql}"), {"data": value})
        await connection.run_sync(upgrade_tables, next_version)
        for table, data in kept(NEW).items():
            assert await values_in(connection, table, columns[table]) == [data]


async def test_compressing_the_journal_keeps_every_event(engine, backups, monkeypatch):
    """Later upgrade steps are left out, so that the events can be compared with the backup's own."""
    for version in range(3, upgrades.VERSION + 1):
        monkeypatch.setitem(upgrades.STEPS, version, ())
    with ZipFile(backup := STORED / "0.2.0" / "backup.zip") as archive:
        at = restoring.manifest_of(backup).tables["journal"].index("told")
        lines = [line.split("\t") for line in archive.read("journal.copy").decode().splitlines()]
    before = {(int(line[0]), int(line[1])): json.loads(line[at].replace("\\\\", "\\")) for line in lines}
    await engine.dispose()
    async with open_engine(engine.url) as alone:
        await restoring.restore(alone, backup, backups, replace=True)
    async with engine.connect() as connection:
        rows = (await connection.execute(select(journal))).all()
    assert {(row.campaign_id, row.seq): unpack(row.told) for row in rows} == before
    for row in rows:
        events = before[row.campaign_id, row.seq]
        assert row.opening == events[0]["event"]["tag"]
        assert set(row.scenes or ()) == {each["scene"] for each in events if "scene" in each}
    assert any(row.scenes for row in rows)


def test_an_export_is_upgraded_in_its_records_journal_and_undo(next_version, monkeypatch):
    def export(gun, version):
        return {
            "version": version,
            "records": [{"kind": "Gun", "state": gun}, {"kind": "Bow", "state": OLD}],
            "journal": [{"told": [{"event": TAG | gun}]}],
            "undo": [{"patch": patch_of(gun)}],
        }

    monkeypatch.setattr(files, "VERSION", next_version)
    assert files.upgraded(export(OLD, 1)) == export(NEW, next_version)


def test_each_version_has_its_migration():
    scripts = [each for each in (package("migrations") / "versions").iterdir() if each.name.endswith(".py")]
    for version in upgrades.STEPS:
        assert sum(f"upgrade_tables(op.get_bind(), {version})" in each.read_text() for each in scripts) == 1
