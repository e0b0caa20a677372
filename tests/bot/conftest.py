import pytest


@pytest.fixture
async def ready(gm, mara, theo, rig):
    """A quick-started campaign, in which Mara plays the Iron Roses and Theo the Sump Dogs."""
    await gm.run("quickstart campaign")
    await mara.run("quickstart gang", name="Iron Roses")
    await theo.run("quickstart gang", name="Sump Dogs")


@pytest.fixture
async def face_off(ready, stage, gm, rig):
    """Mara's Vesna goes first against Theo's Nix, in the battle's thread."""
    rig(Initiative=(6, 1))
    seen = await gm.run("battle start", fighters="Vesna, Nix", name="The sump")
    stage.here = stage.thread("The sump")
    return seen
