"""Saved rolls, tables, notes, handouts, clocks and the library of NPCs."""

from benchmarks.scenarios import scenario


@scenario()
async def saved_rolls_and_tables(table):
    fighter, name = table.fighters(table.mara)[0], f"Loot {(await table.look()).campaign.entries}"
    await table.gm.run("macro save", name="nerve", dice="2d6<=Ld", everyone=True)
    await table.mara.run("macro list")
    await table.gm.run("table create", name=name, rows="; ".join(f"{at} Find {at}" for at in range(1, 101)))
    for _ in range(5):
        with table.noting("saved, with a sheet value"):
            await table.mara.run("roll", dice="nerve", character=fighter)
        await table.mara.run("table roll", name=name)
    await table.gm.run("table list")
    await table.gm.pick("Open a table")
    await table.gm.press("Edit")
    await table.gm.fill(name=name, rows="1-3 Rats\n3-6 Gold")
    await table.gm.press("Back to the form")
    await table.gm.fill(name=name, rows="1-3 Rats\n4-6 Gold")
    await table.gm.press("Roll")
    await table.gm.run("table list")
    await table.gm.pick("Open a table")
    await table.gm.press("Delete")


@scenario()
async def notes_clocks_and_handouts(table):
    fighter = table.fighters(table.mara)[0]
    await table.mara.run("notes", character=fighter, item="Brass key")
    await table.mara.run("notes", character=fighter, remove="Brass key")
    await table.gm.run("clock", name="Alarm", size=6, tick=1)
    await table.gm.press("Tick")
    await table.gm.run("clock", name="Alarm", tick=-2)
    await table.gm.run("handout")
    await table.gm.press("New handout")
    await table.gm.fill(title="Letter", text="Trust nobody. " * 50)
    await table.gm.press("Delete")


@scenario(weight=0.25)
async def library(table):
    await table.gm.run("npc add", name="Orlock", count=3, called="Raider")
    await table.gm.run("npc save", character="Raider")
    await table.gm.run("npc list")
    await table.gm.press("More")


@scenario("freeform")
async def freeform(table):
    name = f"Kira {(await table.look()).campaign.entries}"
    await table.mara.run("freeform create", name=name, numbers="STR 3, Initiative 14, HP 12/12")
    await table.mara.run("freeform edit", add="HP -3", character=name)
    await table.mara.run("freeform sheet", character=name)
    with table.noting("with a sheet value"):
        await table.mara.run("roll", dice="d20+STR", character=name)
    await table.gm.run("freeform tests", dice=2, sides=6, target=7)
