"""The demo's chapter on the map: stations, a raid by Maglev, and the reckoning."""

from bot.demo.mapped import hire_gang
from bot.demo.story import Cast
from rules.play import DAY


async def play(cast: Cast) -> None:
    """Play the chapter in its own campaign, in the forum, with a hired gang each."""
    server, gm, mara, theo = cast.server, cast.gm, cast.mara, cast.theo
    with cast.in_short("In a map campaign, Mara's Ash Walkers and Theo's Gallows Kin settle by the Maglev."):
        await _settle(cast)
    with cast.in_short(
        "Orders are sealed. Theo's gang goes to work, and Mara sends two fighters to raid it."
    ):
        for player in (theo, mara):
            await player.press("Orders")
            await player.press("Suggest orders")
        await mara.pick("Choose who to order", "Cinder", "Soot")
        await mara.pick("Assault", "Assault H2")
        await mara.press("Done")
        await gm.run("gm advance")
    await theo.run("confront")
    with cast.in_short("They agree to let the autopilot fight it out."):
        await theo.press("Offer the autopilot")
        fought = await mara.press("Accept")
    if "Standings after" not in fought.public:
        with cast.in_short("Nobody shifts an injury, so the turn ends by itself."):
            fought = await server.wait(2 * DAY)
    cast.quote(fought, "Standings after")
    server.here = server.thread("Turn 2 · The Sector")
    await theo.press("Orders")
    server.here = server.channel


async def _settle(cast: Cast) -> None:
    server, gm, mara, theo = cast.server, cast.gm, cast.mara, cast.theo
    await gm.run("campaign create", name="The Sector", channel=server.forum)
    server.here = server.thread("The Sector")
    await hire_gang(mara, "Ash Walkers", "Ash Wastes", dict.fromkeys(("Cinder", "Soot", "Ember"), "Ganger"))
    await hire_gang(theo, "Gallows Kin", "Cawdor", dict.fromkeys(("Noose", "Knell", "Wick"), "Ganger"))
    await gm.run("gm settings", pace="brisk", turns=6)
    await gm.run("sector create", gangs=8)
    await gm.run("sector events", next="Fire sale")
    rolled = await gm.press("Roll for stations")
    for player in (mara, theo) if "station for **Ash Walkers" in rolled.public else (theo, mara):
        await player.press("C3" if player is mara else "I2")
    await gm.run("gm advance")
    server.here = server.thread("Turn 1 · The Sector")
