"""A full garbage collection can be a day away, so what each interaction leaves must not need one."""

import gc

import discord


def interactions():
    return sum(type(each) is discord.Interaction for each in gc.get_objects())


async def test_a_served_interaction_is_freed_without_the_collector(gm, mara):
    await gm.run("quickstart campaign")
    gc.disable()
    try:
        before = interactions()
        for _ in range(5):
            await mara.run("roll", dice="2d6")
            await mara.suggestions("rules", "topic", "cov")
            await mara.press("Help")
        # The simulator holds on to the latest.
        assert interactions() - before <= 1
    finally:
        gc.enable()
