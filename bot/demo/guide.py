"""A player comes back after some days, and finds his feet."""

from bot.demo.story import Cast


async def play(cast: Cast) -> None:
    await cast.theo.run("recap")
    await cast.theo.run("todo")
    await cast.theo.run("rules", topic="pinning")
