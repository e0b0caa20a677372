from unittest.mock import patch

import asyncpg
import pytest
from sqlalchemy import text

from bot.store.connections import drop_idle, fetch
from bot.store.database import open_engine
from bot.store.outages import is_outage


async def test_a_database_that_is_starting_up_is_an_outage(postgres_url):
    starting_up = asyncpg.CannotConnectNowError("the database system is starting up")
    async with open_engine(postgres_url) as engine:
        await engine.dispose()
        with (
            patch("asyncpg.connect", side_effect=starting_up),
            pytest.raises(asyncpg.CannotConnectNowError) as caught,
        ):
            await fetch(engine, text("SELECT 1"), {})
    assert is_outage(caught.value)


async def test_idle_connections_are_dropped_from_a_pool_that_was_replaced(postgres_url):
    async with open_engine(postgres_url) as engine:
        await engine.dispose()
        async with engine.connect() as connection:
            driver = (await connection.get_raw_connection()).driver_connection
        drop_idle(engine.execution_options(isolation_level="AUTOCOMMIT"))
        assert driver.is_closed()
