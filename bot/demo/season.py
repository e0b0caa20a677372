"""The demo's last chapter: a short season against bots, from its first orders to its finale."""

from bot.demo.simulator import Output
from bot.demo.story import Demo
from rules.play import DAY

TURNS = 3


async def play(demo: Demo) -> None:
    """Play the chapter in its own campaign, in the forum."""
    server, gm, mara = demo.server, demo.gm, demo.mara
    with demo.summarised(f"A season of {TURNS} turns. Mara and Theo take ready gangs, and face two bots."):
        await gm.run("quickstart campaign", name="The Sector", turns=TURNS, channel=server.forum)
        server.here = server.thread("The Sector")
        await mara.run("quickstart gang", name="Ash Walkers")
        await demo.theo.run("quickstart gang", name="Gallows Kin")
        await gm.run("gang bot", count=2)
        await gm.run("gm advance")
        server.here = server.thread("Turn 1 · The Sector")
        await mara.press("Orders")
    with demo.summarised("A turn is one visit: Mara presses Orders, Suggest orders and Done."):
        orders = await mara.press("Suggest orders")
    demo.quote(orders, "Ash Walkers, turn 1")
    with demo.summarised("Theo has gone quiet, so a D12 runs his gang. The gazette has the news."):
        gazette = await _finish_turn(demo, 1)
    demo.quote(gazette, "Standings after turn 1")
    with demo.summarised("The other turns go by with no work from the GM, and the season ends."):
        for turn in range(2, TURNS + 1):
            server.here = server.thread(f"Turn {turn} · The Sector")
            await mara.press("Orders")
            await mara.press("Suggest orders")
            finale = await _finish_turn(demo, turn)
    demo.quote(finale, "wins the season")
    server.here = server.channel


async def _finish_turn(demo: Demo, turn: int) -> Output:
    """Press Done, and let deadlines pass until the turn ends. Return the posts that end it."""
    seen = await demo.mara.press("Done")
    for _ in range(30):
        if f"Standings after turn {turn}" in seen.public or "wins the season" in seen.public:
            break
        seen = await demo.server.wait(2 * DAY)
    return seen
