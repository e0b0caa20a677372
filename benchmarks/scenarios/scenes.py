"""Tests, whispers and scenes."""

from benchmarks.scenarios import scenario


@scenario(everyday=True)
async def characteristic_tests(table):
    for fighter in table.fighters(table.mara)[:6]:
        await table.mara.run("test", stat="Leadership", fighter=fighter)


@scenario()
async def scenes(table):
    hers = table.fighters(table.mara)[0]
    for number in range(3):
        await table.gm.run("scene", name=f"Scene {number}", cast=hers)
        await table.gm.run("whisper", to=hers, words="You are being followed.")
        with table.noting("called"):
            await table.gm.run("test", stat="Initiative", call=hers)
        await table.mara.press("Roll")
        await table.mara.press("Scene")
