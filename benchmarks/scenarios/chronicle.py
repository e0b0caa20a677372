"""The whole public story, which is the most that any command reads."""

from benchmarks.scenarios import scenario


@scenario(weight=0.2)
async def chronicle(table):
    await table.mara.run("chronicle")
