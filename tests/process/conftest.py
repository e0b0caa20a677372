import pytest

from tests.loopback import Discord
from tests.process.running import as_setting, launcher


@pytest.fixture
async def discord():
    async with Discord() as server:
        yield server


@pytest.fixture
def data_folder(tmp_path):
    return tmp_path / "hive data"


@pytest.fixture
def external(database_url):
    """A `DATABASE_URL` for a fresh database."""
    return as_setting(database_url)


@pytest.fixture
async def hivepost(discord, tmp_path):
    async with launcher(discord, tmp_path) as start:
        yield start
