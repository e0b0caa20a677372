import pytest

from tests.bot.games.underhive.sector.table import advance, set_up


@pytest.fixture
def ines(stage):
    return stage.seat("Ines")


@pytest.fixture
async def sector(campaign, stage, rig, gm, mara, theo, ines):
    """Mara runs the Roses, Theo the Dogs and Ines the Rats."""
    await set_up(stage, rig, gm, [mara, theo, ines])


@pytest.fixture
async def raid(sector, gm, mara, theo, ines):
    """The Roses have ridden the Maglev into the Rats' B7, and Action has opened."""
    await mara.run("orders", task="assault", hex="B7")
    await theo.run("orders", task="stay")
    await ines.run("orders", task="work")
    assert "**B7** Roses against Rats" in await advance(gm, 2)
