"""Databases as hosting services provide them."""

import asyncio
import ssl
from contextlib import AsyncExitStack

import pytest
from sqlalchemy import text

from bot.runtime.errors import StartupError
from bot.store import backups, database, restoring, suitability
from bot.store.connections import fetch
from bot.store.database import connect, open_engine
from bot.store.embedded import cluster, postgres, programs
from bot.store.outages import is_outage
from bot.store.urls import parse_url, tls_options
from tests.store.relays import Relay, TransactionPooler


async def ask(engine, query):
    async with engine.begin() as connection:
        result = await connection.execute(text(query))
        return result.scalar() if result.returns_rows else None


async def ask_straight(engine, query):
    return (await fetch(engine, text(query), {}))[0][0]


@pytest.mark.parametrize("ask", [ask, ask_straight])
async def test_one_timeout_replaces_every_connection_that_went_silent(postgres_url, monkeypatch, ask):
    monkeypatch.setattr(database, "STATEMENT_SECONDS", 1)
    async with asyncio.timeout(20), Relay(postgres_url) as relay, open_engine(relay.url) as engine:
        async with AsyncExitStack() as stack:
            for _ in range(3):
                await stack.enter_async_context(engine.connect())
        relay.swallow()
        with pytest.raises(TimeoutError) as failure:
            await ask(engine, "select 1")
        assert is_outage(failure.value)
        assert [await ask(engine, "select 1") for _ in range(3)] == [1, 1, 1]


async def test_closing_does_not_wait_for_silent_connections(postgres_url):
    async with asyncio.timeout(10), Relay(postgres_url) as relay, open_engine(relay.url) as engine:
        assert await ask(engine, "select 1") == 1
        relay.swallow()


async def test_a_transaction_pooler_is_refused_in_one_line(postgres_url):
    async with TransactionPooler(postgres_url) as pooler:
        with pytest.raises(StartupError, match=r"^[^\n]*transaction mode[^\n]*session mode\.$"):
            await connect(pooler.url).__aenter__()


async def test_a_postgres_that_is_too_old_is_refused(postgres_url, monkeypatch):
    monkeypatch.setattr(suitability, "OLDEST_POSTGRES", 19)
    with pytest.raises(StartupError, match="runs Postgres 18, and Hivepost needs 19 or later"):
        await connect(postgres_url).__aenter__()


async def test_the_systems_certificates_mean_full_verification(postgres_url):
    async with Relay(postgres_url) as relay:
        typed = f"postgres://hivepost@127.0.0.1:{relay.url.port}/postgres?sslrootcert=system"
        context = tls_options(parse_url(typed))["ssl"]
        assert (context.check_hostname, context.verify_mode) == (True, ssl.CERT_REQUIRED)
        # The built-in server has no TLS, and there is no falling back to plain text.
        for mode in ("", "&sslmode=verify-full"):
            with pytest.raises(StartupError, match="rejected SSL upgrade"):
                await connect(parse_url(typed + mode)).__aenter__()
        with pytest.raises(StartupError, match="sslmode must be verify-full"):
            await connect(parse_url(f"{typed}&sslmode=require")).__aenter__()


async def test_no_other_role_can_read_the_tables_after_a_start_or_a_restore(database_url, tmp_path):
    readable = """select string_agg(tablename, ' ') from pg_tables
        where schemaname = 'public'
        and has_table_privilege('Web API', schemaname || '.' || tablename, 'select')"""
    async with open_engine(database_url) as engine:
        await ask(engine, 'create role "Web API"')
        await ask(engine, 'alter default privileges grant all on tables to "Web API", public')
        await ask(engine, "create table recipes ()")
        await ask(engine, 'grant all on all tables in schema public to "Web API", public')
        async with connect(database_url):
            assert await ask(engine, readable) == "recipes"
        kept = backups.Backups(tmp_path)
        await restoring.restore(engine, await kept.take(engine, "manual"), kept, replace=True)
        assert await ask(engine, readable) == "recipes"


async def test_the_postgres_that_windows_gets_holds_the_tables_and_keeps_its_folder(tmp_path, monkeypatch):
    with monkeypatch.context() as windows:
        windows.setattr(cluster, "default_version", lambda: programs.default_version("win32"))
        async with postgres(tmp_path) as url, connect(url) as engine:
            assert (await ask(engine, "show server_version")).startswith("16.")
            assert await ask(engine, "select count(*) from campaigns") == 0
    assert cluster.version_for(tmp_path / "postgres") == "16"
    assert programs.default_version("linux") == "18"
