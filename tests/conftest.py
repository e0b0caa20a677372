"""A real Postgres for the whole run, and the real bot on simcord for each test that asks."""

import gc
import itertools
import os
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path
from unittest.mock import patch

import pytest
from sqlalchemy import delete, text

from bot.app import load_features
from bot.delivery.endpoints import point_at
from bot.demo.simulator import NOWHERE, open_simulated_server
from bot.store import models
from bot.store.database import connect
from bot.store.embedded import postgres
from tests.support.chance import seeded  # noqa: F401
from tests.support.dice import Rig
from tests.support.plain_campaigns import with_events, with_seasons, without_events, without_seasons  # noqa: F401

point_at(*NOWHERE)
load_features()
# Or else each of the many processes that the tests start would compile the whole bot again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

_numbers = itertools.count()

# Started first, so that no worker is left running one of them alone at the end.
SLOWEST = ("tests/rights/", "tests/process/", "tests/secrecy/", "tests/random_play/", "tests/keeping/")


def pytest_collection_modifyitems(items):
    items.sort(
        key=lambda item: next(
            (at for at, it in enumerate(SLOWEST) if item.nodeid.startswith(it)), len(SLOWEST)
        )
    )
    # Or else the collector would walk every module and test again and again.
    gc.freeze()
    gc.set_threshold(50_000, 20, 100)


@pytest.fixture(scope="session")
async def postgres_url():
    with tempfile.TemporaryDirectory() as folder:
        async with postgres(Path(folder)) as url:
            yield url


@pytest.fixture(scope="session")
async def shared_engine(postgres_url):
    async with AsyncExitStack() as stack:
        # Simcord keeps each statement's cancelled timer, and looks through them all at every step.
        with patch("bot.store.database.STATEMENT_SECONDS", None):
            engine = await stack.enter_async_context(connect(postgres_url))
        # The tests that kill Postgres have their own, which keeps its usual settings.
        async with engine.execution_options(isolation_level="AUTOCOMMIT").connect() as connection:
            await connection.execute(text("ALTER SYSTEM SET synchronous_commit = off"))
            await connection.execute(text("SELECT pg_reload_conf()"))
        yield engine


@pytest.fixture
async def database_url(postgres_url, shared_engine):
    """A migrated database of the test's own."""
    url = postgres_url.set(database=f"test_{next(_numbers)}")
    async with shared_engine.execution_options(isolation_level="AUTOCOMMIT").connect() as connection:
        await connection.execute(text(f"CREATE DATABASE {url.database}"))
    async with connect(url):
        return url


@pytest.fixture
async def engine(shared_engine):
    """The shared database, emptied."""
    async with shared_engine.begin() as connection:
        await connection.execute(delete(models.campaigns))
        await connection.execute(delete(models.memos))
    return shared_engine


@pytest.fixture
def rig(monkeypatch):
    return Rig(monkeypatch)


@pytest.fixture
async def stage(engine):
    """A server with no campaign, and live dice unless the test also asks for `rig`."""
    async with open_simulated_server(engine) as stage:
        yield stage


@pytest.fixture
def gm(stage):
    return stage.seat("Gwen", moderator=True)


@pytest.fixture
def mara(stage):
    return stage.seat("Mara")


@pytest.fixture
def theo(stage):
    return stage.seat("Theo")


@pytest.fixture
async def campaign(gm, rig):
    """A Necromunda campaign in the text channel, with seeded dice."""
    return await gm.run("campaign create", name="Dust Falls")
