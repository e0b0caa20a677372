"""Files in and out."""

import io

from PIL import Image

from benchmarks.scenarios import scenario


def sent_back(table):
    """Return the bot's last file, as an attachment."""
    return table.discord.attach(*table.discord.last_upload)


@scenario(weight=0.2)
async def moving_house(table):
    gm = table.gm
    with table.noting("a player's log"):
        await table.mara.run("campaign export")
    await table.mara.run("chronicle")
    await gm.run("campaign export")
    table.here = table.discord.add_channel("elsewhere")
    name = f"Sequel {table.here['id']}"
    await gm.run("campaign import", file=sent_back(table), name=name)
    table.home, home = table.here, table.home
    await table.mara.run("privacy show")
    await table.mara.run("privacy erase")
    await gm.run("campaign delete", name=name)
    with table.noting("confirmed"):
        await gm.run("campaign delete", name=name, confirm=name)
    table.home = home


@scenario(weight=0.6)
async def rosters(table):
    gm, mara = table.gm, table.mara
    await mara.run("roster print")
    await mara.run("roster export")
    await gm.run("roster import", file=sent_back(table), name="Strangers")
    await gm.press("Import")
    photo = io.BytesIO()
    Image.effect_noise((1600, 1200), 40).save(photo, "JPEG")
    picture = table.discord.attach("model.jpg", photo.getvalue())
    await mara.run("portrait", picture=picture, character=table.fighters(mara)[0])


@scenario(weight=0.6)
async def house_rules(table):
    gm = table.gm
    await gm.run("houserules fields")
    await gm.pick("Another part")
    await gm.run("houserules download")
    name, rules = table.discord.last_upload
    edited = table.discord.attach(name, rules.replace(b'name = "Lasgun"', b'name = "Lasrifle"'))
    await gm.run("houserules upload", file=edited)
    await gm.press("Apply")
    await gm.press("House rules")
    await gm.run("houserules show")
    await gm.press("As a file")
    await gm.run("houserules reset")
