"""Posting in character, and joining and leaving a story."""

from benchmarks.scenarios import scenario

PARAGRAPH = "She slips along the *gantry*, ||past the sleeping guard||, and jumps: [[2d6+1]]. "


@scenario(everyday=True)
async def speech(table):
    fighter = table.fighters(table.mara)[0]
    for words in ("Down!", PARAGRAPH, PARAGRAPH * 9):
        await table.mara.run("say", words=words, character=fighter)
        await table.gm.run("narrate", words=words)


@scenario()
async def menus(table):
    mara = table.mara
    with table.untimed():
        await mara.run("say", words=PARAGRAPH, character=table.fighters(mara)[0])
    post = [each for each in table.discord.history(table.here) if each.get("webhook_id")][-1]
    await table.theo.menu("Who wrote this", post)
    typed = {key: value for key, value in post.items() if key not in ("webhook_id", "application_id")}
    typed |= {"id": table.discord.new_id(), "author": mara.user, "content": "We go at dawn.", "embeds": []}
    await mara.menu("Add to chronicle", typed)
    await mara.menu("Edit or retract", post)
    await mara.press("Edit")
    await mara.fill(words=f"{PARAGRAPH}She lands.")


@scenario()
async def joining(table):
    table.here = table.discord.add_thread(table.home, "A tale")
    await table.gm.run("quickstart story", name=f"Tale {table.here['id']}")
    await table.mara.run("gang create", name="Nobodies")
    await table.mara.run("gang disband")
    await table.mara.press("Join")
    await table.mara.pick("Your class", "Ganger")
    await table.mara.fill(name="Vex")
    with table.untimed():
        await table.theo.run("character create", name="Nix", **{"class": "Ganger"})
        await table.gm.run("gm edit", who="Nix", fact="Status", value="dead")
    await table.theo.press("Write the epitaph")
    await table.theo.fill(words="She was first through every door.")
    await table.mara.press("Leave")
    await table.mara.pick("Leave, and hand over", "The GM")
