import pytest

from bot.features.maintenance import Maintenance
from bot.store import restoring
from bot.store.backups import Backups
from bot.store.database import open_engine


@pytest.fixture
def backups(tmp_path):
    return Backups(tmp_path / "backups")


@pytest.fixture
def upkeep(stage, backups):
    return Maintenance(stage.bot.store, backups)


@pytest.fixture
def restore(stage, engine, backups):
    """Stop the bot, put a backup back as the command does, and start the bot again."""

    async def put_back(path):
        await engine.dispose()
        async with open_engine(engine.url) as alone:
            await restoring.restore(alone, path, backups, replace=True)
        await stage.restart()
        await Maintenance(stage.bot.store, backups).catch_up()
        return await stage.wait(0)

    return put_back
