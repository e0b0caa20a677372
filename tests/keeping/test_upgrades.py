"""A stored field is upgraded in every place where it is kept."""

import json
import re
from importlib.resources import files as package
from pathlib import Path

import pytest
from sqlalchemy import text

from bot.features.exports import files
from bot.store import restoring, upgrades
from bot.store.database import open_engine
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
TAG = {"tag": "Gun"}


@pytest.fixture
def next_version(monkeypatch):
    monkeypatch.setitem(upgrades.STEPS, upgrades.VERSION + 1, STEPS)
    return upgrades.VERSION + 1


def patch_of(gun):
    """One deleted record, and one of which a single field changed."""
    first = next(iter(gun))
    return [{"kind": "Gun", "old": {"id": 1} | gun}, {"kind": "Gun", "old": {first: 1}}]


async def test_a_backup_and_then_every_table_is_upgraded(engine, backups, next_version):
    await engine.dispose()
    async with open_engine(engine.url) as alone:
        await restoring.restore(alone, RELEASED / "backup.zip", backups, replace=True)
    async with engine.connect() as connection:
        for table, column in PLACES.items():
            stored = await connection.scalar(text(f"SELECT jsonb_agg({column})::text FROM {table}"))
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
            update = text(f"UPDATE {table} SET {columns[table]} = CAST(:data AS text)::jsonb")
            await connection.execute(update, {"data": json.dumps(data)})
        await connection.run_sync(upgrade_tables, next_version)
        for table, data in kept(NEW).items():
            found = await connection.scalars(text(f"SELECT DISTINCT {columns[table]} FROM {table}"))
            assert found.all() == [data]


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
