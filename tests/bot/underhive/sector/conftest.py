import pytest

from tests.bot.underhive.sector.table import set_up


@pytest.fixture
def ines(stage):
    return stage.seat("Ines")


@pytest.fixture
async def sector(campaign, stage, rig, gm, mara, theo, ines):
    """Mara runs the Roses, Theo the Dogs and Ines the Rats."""
    await set_up(stage, rig, gm, [mara, theo, ines])
