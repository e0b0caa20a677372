"""A GM's own field, from its file to a battle on it."""

import base64
import io
import json

from PIL import Image

from benchmarks.scenarios import scenario
from benchmarks.scenarios.battles import next_up, start_battle


def nine_rooms():
    """Return a Universal VTT file of 30 by 30 squares, at 70 pixels each."""
    picture = io.BytesIO()
    Image.effect_noise((210, 210), 40).resize((2100, 2100)).save(picture, "JPEG")
    walls = [((at, 0), (at, 30)) for at in (10, 20)]
    doors = [((at, y), (at, y + 1)) for at in (10, 20) for y in (4, 14, 24)]

    def both_ways(lines):
        return [
            [dict(zip(axes, end, strict=True)) for end in line] for axes in ("xy", "yx") for line in lines
        ]

    document = {
        "resolution": {"map_size": {"x": 30, "y": 30}},
        "line_of_sight": both_ways(walls),
        "portals": [{"bounds": ends, "closed": True} for ends in both_ways(doors)],
        "image": base64.b64encode(picture.getvalue()).decode(),
    }
    return json.dumps(document).encode()


@scenario(weight=0.4)
async def own_field(table):
    gm = table.gm
    await gm.run("field import", file=table.discord.attach("rooms.dd2vtt", nine_rooms()))
    await gm.pick("Add or change", "Heavy cover")
    await gm.fill(where="D4-E4, P15, X26")
    await gm.press("Save")
    await gm.fill(name="Nine rooms")
    with table.noting("on an imported field"):
        await start_battle(table, field="Nine rooms")
    seat, fighter, _ = await next_up(table)
    with table.untimed():
        await gm.run("field place", fighter=fighter, square="O10")
    await seat.press("Take turn")
    await seat.press("Open south door")
    with table.noting("with doors"):
        await gm.run("battle settle")
    table.here = table.home
    await gm.run("field edit", name="Nine rooms")
    await gm.press("Delete")


@scenario(weight=0.4)
async def drafts(table):
    gm = table.gm
    await gm.run("field edit")
    await gm.pick("Start a draft", "Generated: a bar")
    await gm.press("All fields")
    await gm.pick("Open a field")
    await gm.press("Delete")
    await gm.press("Paste a grid")
    await gm.fill(name="Yard", grid="\n".join(["..o....X.."] * 10))
    await gm.press("Delete")
