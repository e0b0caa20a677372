"""Posting in character, and joining and leaving a story."""

from benchmarks.scenarios import scenario

PARAGRAPH = "She slips along the *gantry*, ||past the sleeping guard||, and jumps: [[2d6+1]]. "


@scenario()
async def speech(table):
    fighter = table.fighters(table.mara)[0]
    for words in ("Down!", PARAGRAPH, PARAGRAPH * 9):
        await table.mara.run("say", words=words, character=fighter)
        await table.gm.run("narrate", words=words)


@scenario()
async def joining(table):
    table.here = table.discord.add_thread(table.home, "A tale")
    await table.gm.run("quickstart story", name=f"Tale {table.here['id']}")
    await table.mara.run("gang create", name="Nobodies")
    await table.mara.run("gang disband")
    await table.mara.press("Join")
    await table.mara.pick("Your class", "Ganger")
    await table.mara.fill(name="Vex")
    await table.mara.press("Leave")
    await table.mara.pick("Leave, and hand over", "The GM")
