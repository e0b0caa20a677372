import pytest

from bot.games.underhive.battles.field.art.drawing import FieldPicture


@pytest.fixture
def hire(campaign, rig):
    """Return a function that founds a gang of fighters, each given as a rank and her kit."""

    async def hire(seat, gang, **fighters):
        rig(Territory=(2, 2) * 5)
        await seat.run("gang create", name=gang, hired=True)
        for name, (rank, *kit) in fighters.items():
            await seat.run("gang hire", rank=rank, name=name)
            for item in kit:
                await seat.run("character buy", item=item, fighter=name)

    return hire


@pytest.fixture
async def gangs(hire, mara, theo):
    await hire(mara, "Iron Roses", Vex=("Ganger", "Lasgun"), Nix=("Ganger", "Autogun", "Frag"))
    await hire(theo, "Sump Dogs", Grub=("Ganger", "Autogun"), Brick=("Heavy", "Heavy stubber"))


@pytest.fixture
def start(gangs, stage, gm, rig):
    """Return a function that starts a battle in the order Vex, Grub, Nix, Brick, with some put on squares."""

    async def start(where=(), **options):
        rig(Initiative=(6, 4, 5, 3))
        options = {"gangs": "Iron Roses, Sump Dogs", "field": "slag_market"} | options
        seen = await gm.run("battle start", name="The market", **{k: v for k, v in options.items() if v})
        stage.here = stage.thread("The market")
        for name, square in dict(where).items():
            await gm.run("field place", fighter=name, square=square)
        return seen

    return start


@pytest.fixture
def pictures(monkeypatch):
    """Every picture that is sent."""
    sent, render = [], FieldPicture.render
    monkeypatch.setattr(FieldPicture, "render", lambda picture: sent.append(picture) or render(picture))
    return sent
