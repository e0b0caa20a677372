"""The demo's chapter on the map: stations, a raid by Maglev, and the reckoning."""

from bot.demo.story import Cast


async def play(cast: Cast) -> None:
    """It is a campaign of its own, in the forum, with a hired gang each."""
    stage, gm, mara, theo = cast.stage, cast.gm, cast.mara, cast.theo
    await gm.run("campaign create", name="The Sector", channel=stage.forum)
    stage.here = stage.thread("The Sector")
    for seat, gang, house, names in (
        (mara, "Ash Walkers", "Ash Wastes", ("Cinder", "Soot", "Ember")),
        (theo, "Gallows Kin", "Cawdor", ("Noose", "Knell", "Wick")),
    ):
        await seat.run("gang create", name=gang, house=house, hired=True)
        for name in names:
            await seat.run("gang hire", rank="Ganger", name=name)
            await seat.run("character buy", fighter=name, item="Lasgun")
    await gm.run("sector create")
    rolled = await gm.press("Roll for stations")
    first, second = (mara, theo) if "station for **Ash Walkers" in rolled.public else (theo, mara)
    for seat in (first, second):
        await seat.press("C3" if seat is mara else "I2")
    await gm.run("gm advance")
    stage.here = stage.thread("Turn 1 · The Sector")

    await mara.press("Orders")
    await mara.press("Suggest orders")
    await mara.pick("Choose who to order", "Cinder", "Soot")
    await mara.pick("Assault", "Assault H2")
    await mara.press("Done")
    await theo.press("Orders")
    await theo.press("Suggest orders")
    await gm.run("gm advance")
    await mara.press("What we found")
    await gm.run("gm advance", now=True)

    await theo.run("confront")
    await theo.press("Offer the autopilot")
    await mara.press("Accept")
    await gm.run("gm advance", now=True)
    await theo.press("Report")
    stage.here = stage.channel
