from unittest.mock import patch

import asyncpg
import pytest
from sqlalchemy import text

from bot.store.connections import fetch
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
