"""The demo's last chapter: a short season against bots, from its first orders to its finale."""

from bot.demo.simulator import Output
from bot.demo.story import Cast
from rules.play import DAY

TURNS = 3


async def play(cast: Cast) -> None:
    """Play the chapter in its own campaign, in the forum."""
    server, gm, mara = cast.server, cast.gm, cast.mara
    with cast.summarised(f"A season of {TURNS} turns. Mara and Theo take ready gangs, and face two bots."):
        await gm.run("quickstart campaign", name="The Sector", turns=TURNS, channel=server.forum)
        server.here = server.thread("The Sector")
        await mara.run("quickstart gang", name="Ash Walkers")
        await cast.theo.run("quickstart gang", name="Gallows Kin")
        await gm.run("gang bot", count=2)
        await gm.run("gm advance")
        server.here = server.thread("Turn 1 · The Sector")
        await mara.press("Orders")
    with cast.summarised("A turn is one visit: Mara presses Orders, Suggest orders and Done."):
        orders = await mara.press("Suggest orders")
    cast.quote(orders, "Ash Walkers, turn 1")
    with cast.summarised("Theo has gone quiet, so a D12 runs his gang. The gazette has the news."):
        gazette = await _finish_turn(cast, 1)
    cast.quote(gazette, "Standings after turn 1")
    with cast.summarised("The other turns go by with no work from the GM, and the season ends."):
        for turn in range(2, TURNS + 1):
            server.here = server.thread(f"Turn {turn} · The Sector")
            await mara.press("Orders")
            await mara.press("Suggest orders")
            finale = await _finish_turn(cast, turn)
    cast.quote(finale, "wins the season")
    server.here = server.channel


async def _finish_turn(cast: Cast, turn: int) -> Output:
    """Press Done, and let deadlines pass until the turn ends. Return the posts that end it."""
    seen = await cast.mara.press("Done")
    for _ in range(30):
        if f"Standings after turn {turn}" in seen.public or "wins the season" in seen.public:
            break
        seen = await cast.server.wait(2 * DAY)
    return seen
