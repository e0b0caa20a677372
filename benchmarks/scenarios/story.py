"""Posting in character."""

from benchmarks.scenarios import scenario

PARAGRAPH = "She slips along the *gantry*, ||past the sleeping guard||, and jumps: [[2d6+1]]. "


@scenario()
async def speech(table):
    fighter = table.fighters(table.mara)[0]
    for words in ("Down!", PARAGRAPH, PARAGRAPH * 9):
        await table.mara.run("say", words=words, character=fighter)
        await table.gm.run("narrate", words=words)
