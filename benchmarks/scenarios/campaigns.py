"""What every game shares: the campaign itself, its log, and the odds."""

from benchmarks.scenarios import scenario


@scenario()
async def running(table):
    gm, mara = table.gm, table.mara
    await mara.run("campaign show")
    await gm.run("campaign check")
    await gm.run("campaign gm", player=mara)
    await gm.run("campaign gm", player=mara, remove=True)
    await mara.run("log")
    await mara.press("Older")
    with table.noting("far back"):
        await mara.run("log", entry=100)
    await gm.run("gm dice")
    await gm.run("campaign rename", name=f"Dust Falls {table.campaign}")
    table.here = table.discord.add_thread(table.home, "Side story")
    await gm.run("campaign link", name=f"Dust Falls {table.campaign}")
    await gm.run("campaign end")
    await gm.press("End the campaign")


@scenario()
async def founding(table):
    table.here = table.discord.add_channel("elsewhere")
    await table.gm.run("campaign create", name=f"Sequel {table.here['id']}")


@scenario()
async def odds(table):
    run, some = table.mara.run, table.lab.chance.randint
    await run("odds dice", dice=f"{some(4, 12)}d{some(6, 12)}kh3")
    await run("odds shoot", bs=some(2, 5), strength=some(3, 6), toughness=some(3, 5))
    await run(
        "odds melee", dice=some(2, 5), ws=4, initiative=3, foe_dice=some(1, 4), foe_ws=3, foe_initiative=4
    )
    await run("odds power", leadership=some(6, 9))
    await run("odds river", kind="sewage", toughness=some(2, 5))
    await run("odds hero", ocv=some(3, 8), dcv=4)
    await run("odds warphammer", die=6, hp=some(1, 6), war=10)
    await run("odds hellspace", dice=some(1, 5))
    await run("odds arkbound", precision=some(1, 4), toughness=2.5)
