import asyncio
import traceback

import asyncpg
import pytest
from sqlalchemy import text
from sqlalchemy.exc import DBAPIError

from bot.runtime.errors import StartupError
from bot.store.connections import fetch
from bot.store.database import connect
from bot.store.urls import parse_url

SECRET = "dice-secret"


async def run(url, *statements):
    async with connect(url) as engine, engine.connect() as connection:
        await connection.execution_options(isolation_level="AUTOCOMMIT")
        return [await connection.execute(text(statement)) for statement in statements][-1]


@pytest.mark.parametrize("scheme", ["postgres", "postgresql", "postgresql+psycopg"])
def test_a_url_is_read_in_its_usual_spellings(scheme):
    url = parse_url(f"{scheme}://gm:p%40ss@db.example:6543/hive?sslmode=require&channel_binding=require")
    assert url.drivername == "postgresql+asyncpg"
    assert (url.username, url.password, url.host, url.port) == ("gm", "p@ss", "db.example", 6543)
    assert url.query == {"dsn": "postgresql://?sslmode=require"}


@pytest.mark.parametrize(
    "url",
    [
        "hunter2",
        "mysql://gm:hunter2@db/x",
        "postgres://gm:a@hunter2@db/x",
        "postgres://gm:hunter2/x",
        "postgres://gm:hunter2@db:99999/x",
        "postgres://gm:hunter2@db/x?port=x",
    ],
)
def test_a_malformed_url_is_refused_without_being_repeated(url):
    with pytest.raises(StartupError, match="must look like postgres://") as refusal:
        parse_url(url)
    assert "hunter2" not in str(refusal.value)


async def test_options_in_the_url_reach_the_server(external):
    result = await run(parse_url(f"{external}&application_name=hive"), "show application_name")
    assert result.scalar() == "hive"


async def test_an_unknown_sslmode_is_refused(external):
    with pytest.raises(StartupError, match="sslmode"):
        await run(parse_url(f"{external}&sslmode=maybe"))


async def test_a_missing_database_is_named(postgres_url):
    with pytest.raises(StartupError, match='database "absent" does not exist'):
        await run(postgres_url.set(database="absent"))


async def test_a_database_that_is_not_utf8_is_refused(database_url):
    await run(database_url, "create database latin template template0 encoding LATIN1 builtin_locale 'C'")
    with pytest.raises(StartupError, match="LATIN1"):
        await run(database_url.set(database="latin"))


async def test_a_database_from_a_newer_version_is_refused(database_url):
    await run(database_url, "update alembic_version set version_num = 'future'")
    with pytest.raises(StartupError, match=r"newer Hivepost.*Upgrade"):
        await run(database_url)


async def test_two_starts_at_once_both_find_the_tables(database_url):
    await run(database_url, "create database raced template template0")
    url, count = database_url.set(database="raced"), "select count(*) from alembic_version"
    results = await asyncio.gather(run(url, count), run(url, count))
    assert [result.scalar() for result in results] == [1, 1]


async def test_a_connection_that_the_server_dropped_is_replaced(database_url):
    async with connect(database_url) as engine:
        async with engine.connect() as connection:
            pid = await connection.scalar(text("select pg_backend_pid()"))
        await run(database_url, f"select pg_terminate_backend({pid}, 5000)")
        async with engine.connect() as connection:
            assert await connection.scalar(text("select pg_backend_pid()")) != pid


@pytest.mark.parametrize(
    "statement",
    [
        "insert into alembic_version values (:value), (:value)",
        "select cast(:value as integer)",
        "select cast(cast(:value as text) as jsonb)",
    ],
)
async def test_an_sql_error_does_not_quote_its_values(database_url, statement):
    async with connect(database_url) as engine, engine.connect() as connection:
        with pytest.raises(DBAPIError) as failure:
            await connection.execute(text(statement), {"value": SECRET})
        with pytest.raises(asyncpg.PostgresError) as bare:
            await fetch(engine, text(statement), {"value": SECRET})
    for error in (failure.value, bare.value):
        assert SECRET not in "".join(traceback.format_exception(error))
