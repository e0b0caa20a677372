"""Play a little on the simulated server, and save the README's picture of it."""

import asyncio
import tempfile
from pathlib import Path

import pytest
from PIL import Image

from bot.demo import mapped, story
from bot.demo.simulator import SimulatedServer, open_simulated_server
from bot.store.database import connect
from bot.store.embedded import postgres
from tests.support.dice import Rig
from tests.support.screenshots import PHONE, screenshot

HEIGHT, GAP = 844, 12


async def play(stage: SimulatedServer, folder: Path) -> list[Path]:
    rig, shots = Rig(pytest.MonkeyPatch()), [folder / f"{number}.png" for number in range(4)]
    cast = await story.gather(stage)
    gm, mara, theo = cast.gm, cast.mara, cast.theo

    rig(Initiative=(1, 6), Hit=(2, 5), Wound=4, Cover=2, Injury=4, Recovery=3)
    await gm.run("battle start", fighters="Vex, Grub", name="The sump")
    stage.here = stage.thread("The sump")
    await theo.run("shoot", target="Vex", range=10)
    await mara.run("shoot", target="Grub", range=10, cover="partial")
    await screenshot(mara, shots[1], height=HEIGHT)

    stage.here = stage.channel
    await gm.run("sector create", seed=1)
    await mara.run("map")
    await screenshot(mara, shots[3], height=HEIGHT)

    stage.here = stage.new_thread("River war", gm)
    await gm.run("campaign create", name="River war")
    for player, (gang, (house, fighters)) in zip((mara, theo), mapped.GANGS.items(), strict=True):
        await mapped.hire_gang(player, gang, house, fighters)
    await gm.run("battle start", name="The Outfall", field="foundry", river="sewage")
    for player in (mara, theo):
        await player.run("plan", orders="shoot, else advance and shoot, else advance")
    await screenshot(gm, shots[0], height=HEIGHT)
    await gm.run("battle settle")
    await screenshot(mara, shots[2], height=HEIGHT)
    return shots


async def main(folder: Path) -> None:
    async with (
        postgres(folder / "data") as url,
        connect(url) as engine,
        open_simulated_server(engine) as stage,
    ):
        shots = await play(stage, folder)
    sheet = Image.new("RGB", (len(shots) * (PHONE + GAP) - GAP, HEIGHT), "#1e1f22")
    for number, shot in enumerate(shots):
        sheet.paste(Image.open(shot), (number * (PHONE + GAP), 0))
    sheet.save("docs/images/phones.png", optimize=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch)))
