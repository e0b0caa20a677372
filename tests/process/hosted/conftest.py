"""One real process for all the tests here. Each plays a campaign of its own."""

import pytest
from sqlalchemy import text

from bot.store.database import connect
from tests.loopback import Discord
from tests.process.running import as_setting, free_port, launcher
from tests.process.tables import Table


class Host:
    def __init__(self, discord, engine, start):
        self.discord, self.engine, self.start, self.port = discord, engine, start, free_port()

    async def table(self, **options):
        return await Table(self.discord, self.engine, **options).begin()


@pytest.fixture(scope="package")
async def host(postgres_url, shared_engine, tmp_path_factory):
    folder = tmp_path_factory.mktemp("faults")
    url = postgres_url.set(database=folder.name)
    async with shared_engine.execution_options(isolation_level="AUTOCOMMIT").connect() as connection:
        await connection.execute(text(f"CREATE DATABASE {url.database}"))
    async with (
        Discord() as discord,
        connect(url) as engine,
        launcher(discord, folder, DATABASE_URL=as_setting(url)) as start,
    ):
        host = Host(discord, engine, start)
        host.run = await start(HIVEPOST_COMMANDS_PER_MINUTE="40", HIVEPOST_METRICS_PORT=str(host.port))
        await host.run.says("sends the outbox")
        yield host


@pytest.fixture
def discord(host):
    """With nonces that have always expired, only the search for a marker can prevent a second copy."""
    host.discord.rules.nonce_seconds, logged = 0, len(host.run.output)
    yield host.discord
    host.discord.api.intercept, host.discord.rules.automod = None, []
    assert "Traceback" not in host.run.output[logged:]


@pytest.fixture
async def table(host, discord):
    return await host.table()
