import discord
import pytest


@pytest.fixture
def make(campaign):
    """Return a function that makes a finished character with some kit."""

    async def make(seat, name, role="Ganger", *kit, gang=None):
        await seat.run("character create", **{"name": name, "class": role} | ({"gang": gang} if gang else {}))
        for item in kit:
            await seat.run("character buy", item=item, fighter=name)
        await seat.run("character setup", fighter=name)
        return await seat.press("Finish")

    return make


@pytest.fixture
async def rivals(make, mara, theo):
    """Mara's Vex, with a lasgun, and Theo's Grub, with an autogun."""
    await mara.run("gang create", name="Iron Roses")
    await theo.run("gang create", name="Sump Dogs", house="Goliath")
    await make(mara, "Vex", "Ganger", "Lasgun")
    await make(theo, "Grub", "Ganger", "Autogun")


@pytest.fixture
async def duel(rivals, stage, gm, rig):
    """A story battle in which Vex goes first."""
    rig(Initiative=(6, 1))
    seen = await gm.run("battle start", name="The sump")
    stage.here = stage.thread("The sump")
    return seen


@pytest.fixture
def status_edits(monkeypatch):
    """The new text of each status post that is edited from here on."""
    edits, edit = [], discord.PartialMessage.edit

    async def note(message, **changes):
        edits.append(changes["embed"].description)
        return await edit(message, **changes)

    monkeypatch.setattr(discord.PartialMessage, "edit", note)
    return edits
