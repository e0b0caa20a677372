import io
import json

import pytest
from PIL import Image

from tests.support.exports import attachment, everything, exported, forged
from tests.support.map_files import GRID, two_rooms

ROOMS = "two_rooms.dd2vtt", two_rooms()


async def save(gm, **values):
    await gm.press("Save")
    return await gm.fill(**values)


async def add(gm, tool, where):
    await gm.pick("Add or change", tool)
    return await gm.fill(where=where)


def colours(stage, seen):
    """Return whether the picture is red in the north-west, and blue in the south-west."""
    image = Image.open(io.BytesIO(attachment(stage, seen)[1]))
    north, south = image.getpixel((50, 50)), image.getpixel((50, 310))
    return north[0] > 2 * north[2], south[2] > 2 * south[0]


async def test_a_map_with_rooms_and_a_door_is_imported_fought_on_and_restored(stage, gm, mara, start, rig):
    steps = [await gm.run("field import", file=ROOMS)]
    assert "16 by 16 squares, with 1 door" in steps[0].private
    steps += [await add(gm, "Heavy cover", "J10"), await add(gm, "Label", "G6 Office")]
    assert "still a draft" in (await gm.run("battle start", field="two rooms")).private
    steps.append(await save(gm, name="The lock-up"))
    assert not any(each.public for each in steps)
    assert "The lock-up" in await mara.suggestions("battle start", "field")

    seen = await start({"Vex": "H8", "Grub": "H12"}, field="the lock-up")
    assert "at The lock-up" in seen.public
    assert "can't see" in (await mara.run("shoot", target="Grub")).private
    assert "is being fought on" in (await delete(gm, "The lock-up")).private
    await mara.press("Take turn")
    assert "**opens** the door between H8 and H9" in (await mara.press("Open south door")).public
    assert colours(stage, await mara.run("field show")) == (True, True)

    data = await exported(gm)
    stage.here = stage.guild.create_text_channel("copy")
    for part, change in (("image", {"image": "AAAA"}), ("edges", {"field": {"rows": ["..."], "edges": "#"}})):
        document = json.loads(data)
        next(it for it in document["records"] if change.keys() <= it["state"].keys())["state"] |= change
        assert part in (await gm.run("campaign import", file=("a", forged(document)), name="Copy")).private
    assert "Imported" in (await gm.run("campaign import", file=("a.json", data), name="Copy")).private
    assert colours(stage, await gm.run("field edit", name="The lock-up"))[0]
    stage.here = stage.thread("The market")
    assert colours(stage, await mara.run("field show")) == (True, True)
    rig(Hit=(2,))
    assert "Hit **2**" in (await mara.run("shoot", target="Grub")).public
    assert "win" in (await gm.run("battle settle")).public + (await gm.run("log")).private


async def delete(gm, name):
    await gm.run("field edit", name=name)
    return await gm.press("Delete")


@pytest.mark.usefixtures("campaign")
async def test_a_grid_is_pasted_kept_playable_deleted_and_brought_back(gm):
    await gm.run("field import", name="Cells")
    assert "#NN..D.?.#" in (await gm.fill(name="Cells", grid=GRID.replace("o", "?"))).private
    await gm.run("field import", name="Cells")
    assert "with 3 doors" in (await gm.fill(name="Cells", grid=GRID)).private
    assert "Side 2 would start" in (await add(gm, "Thin wall", "I7")).private
    await gm.run("sector create")
    assert "off the map" in (await save(gm, name="Cells", hexes="Z40")).private
    assert "tied to C4 and D5" in (await save(gm, name="Cells", hexes="c4, D5")).private
    assert "Deleted" in (await delete(gm, "Cells")).private
    await gm.run("gm undo")
    await gm.press("Undo it")
    assert "D5. 10 by 8" in (await gm.run("field edit", name="Cells")).private


@pytest.mark.usefixtures("campaign")
async def test_a_gm_has_three_drafts_at_a_time(gm):
    for _ in range(4):
        await gm.run("field edit")
        seen = await gm.pick("Start a draft", "Blank")
    assert "up to 3 drafts" in seen.private


@pytest.mark.usefixtures("campaign")
async def test_erasing_a_gm_takes_her_drafts_and_pictures_and_leaves_her_saved_walls(engine, gm, mara):
    await gm.run("campaign gm", player=mara)
    await mara.run("field import", file=ROOMS)
    await save(mara, name="The lock-up")
    await mara.run("field import", file=ROOMS, name="My own flat")
    # Every WebP starts like this in base 64.
    traces = "My own flat", "UklGR"
    assert all(map((await everything(engine)).__contains__, traces))
    await mara.run("privacy erase", confirm=True)
    assert not any(map((await everything(engine)).__contains__, traces))
    assert "with 1 door" in (await gm.run("field edit", name="The lock-up")).private


@pytest.mark.usefixtures("campaign")
async def test_a_draft_whose_name_is_taken_says_so(gm):
    grid = "a.txt", GRID.encode()
    taken = (await gm.run("field import", file=grid, name="Bar")).private
    assert "### Bar 2" in taken
    assert "Another field answers to **Bar**" in taken
    assert "Another field" not in (await gm.run("field import", file=grid, name=" The  Sump ")).private
    assert "answers to **the sump**" in (await gm.run("field import", file=("the_sump.txt", grid[1]))).private
