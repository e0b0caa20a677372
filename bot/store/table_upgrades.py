"""Runs one version's upgrade steps over every table that holds JSON. Migrations call this."""

from collections.abc import Iterator, Sequence
from typing import Any

from pydantic_core import from_json, to_json
from sqlalchemy import Connection, text

from bot.store.packing import pack, unpack
from bot.store.upgrades import Upgrade

_BATCH = 200
_COLUMNS = {"journal": "told", "patches": "patch", "outbox": "post"}
# The tables of records as they stand at the migration, which may not be today's.
_RECORD_TABLES = text("""SELECT table_name FROM information_schema.columns
    WHERE table_schema = current_schema() AND column_name IN ('campaign_id', 'kind', 'state')
        AND table_name IN (SELECT conrelid::regclass::text FROM pg_constraint
            WHERE confrelid = 'campaigns'::regclass AND conname LIKE '%_campaign_id_fk')
    GROUP BY table_name HAVING count(*) = 3""")
# Not `pg_typeof`, whose answer would stay in the prepared statement from one migration to the next.
_IS_PACKED = text("""SELECT atttypid = 'bytea'::regtype FROM pg_attribute
    WHERE attrelid = to_regclass('journal') AND attname = 'told'""")


def upgrade_tables(connection: Connection, version: int) -> None:
    upgrade = Upgrade(version)
    for table, column in (dict.fromkeys(connection.scalars(_RECORD_TABLES), "state") | _COLUMNS).items():
        if table == "journal" and connection.scalar(_IS_PACKED):
            _upgrade_packed_journal(connection, upgrade)
        else:
            _upgrade_table(connection, upgrade, table, column)


def batches(
    connection: Connection, table: str, columns: str, condition: str = "true", **values: Any
) -> Iterator[Sequence[Any]]:
    """Yield some columns of a table's rows, after each row's `ctid`, by which it can be updated."""
    ids = connection.scalars(text(f"SELECT ctid FROM {table} WHERE {condition} FOR UPDATE"), values).all()
    read = text(f"SELECT ctid, {columns} FROM {table} WHERE ctid = ANY(:ids)")
    for start in range(0, len(ids), _BATCH):
        yield connection.execute(read, {"ids": ids[start : start + _BATCH]}).all()


def check_journal(connection: Connection) -> None:
    """Unpack every entry, and so raise for a damaged one. Postgres checks only those that are JSONB."""
    if connection.scalar(_IS_PACKED):
        for rows in batches(connection, "journal", "told"):
            for _, stored in rows:
                unpack(stored)


def _upgrade_packed_journal(connection: Connection, upgrade: Upgrade) -> None:
    for rows in batches(connection, "journal", "told"):
        changed = []
        for id, stored in rows:
            upgrade.values(events := unpack(stored))
            if (told := pack(events)) != stored:
                changed.append({"id": id, "told": told})
        if changed:
            connection.execute(text("UPDATE journal SET told = :told WHERE ctid = :id"), changed)


def _upgrade_table(connection: Connection, upgrade: Upgrade, table: str, column: str) -> None:
    kind = "kind" if column == "state" else "''"
    named = f"{kind} = ANY(:tags) OR {column}::text LIKE ANY(:quoted)"
    tags = {"tags": list(upgrade.steps), "quoted": [f'%"{tag}"%' for tag in upgrade.steps]}
    write = text(f"UPDATE {table} SET {column} = CAST(:data AS text)::jsonb WHERE ctid = :id")
    for found in batches(connection, table, f"{kind}, {column}::text", named, **tags):
        rows = []
        for id, tag, stored in found:
            data = from_json(stored)
            if column == "patch":
                upgrade.patch(data)
            else:
                upgrade.record(tag, data)
            rows.append({"id": id, "data": to_json(data).decode()})
        connection.execute(write, rows)
