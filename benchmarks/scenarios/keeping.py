"""Exports, and a look at one's own data."""

from benchmarks.scenarios import scenario


@scenario()
async def keeping(table):
    await table.mara.run("campaign export")
    await table.mara.run("privacy show")
    await table.mara.run("privacy erase")
