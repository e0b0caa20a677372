import pytest


@pytest.fixture(autouse=True)
async def company(gm, mara, theo, rig):
    await gm.run("campaign create", name="The Grey Company", system="herohammer")
    await mara.run("hero create", name="Ulla", stats="STR 15, DEX 14, OCV 5, SPD 3")
    await theo.run("hero create", name="Kurt", stats="PRE 15")
    await gm.run("hero create", name="Bandit", npc=True)
    await gm.run("hero party reveal", character="Bandit")


@pytest.fixture
async def session(gm, rig):
    """Ulla has 7 Heroic Action Points, and Kurt has 9."""
    rig(HAP=(3, 4, 4, 5))
    return await gm.run("hero session open")
