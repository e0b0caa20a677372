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
from rules.play import DAY, HOUR
from tests.support.dice import Rig
from tests.support.screenshots import PHONE, screenshot

HEIGHT, GAP = 760, 12


async def play(stage: SimulatedServer, folder: Path) -> list[Path]:
    rig, shots = Rig(pytest.MonkeyPatch()), [folder / f"{number}.png" for number in range(4)]
    cast = await story.gather(stage)
    await cast.mara.run("character create", **{"name": "Nyx", "class": "Psyker"})
    await screenshot(cast.mara, shots[0], height=HEIGHT)

    rig(Initiative=(1, 6), Hit=(2, 5), Wound=4, Cover=2, Injury=3, Recovery=3)
    await cast.gm.run("battle start", fighters="Vex, Grub", name="The sump")
    stage.here = stage.thread("The sump")
    await cast.theo.run("shoot", target="Vex", range=10)
    await cast.mara.run("shoot", target="Grub", range=10, cover="partial")
    await screenshot(cast.mara, shots[1], height=HEIGHT)
    await cast.gm.run("battle end")

    stage.here = stage.channel
    await cast.gm.run("gm settings", pace="stepped")
    await cast.gm.run("gm advance")
    stage.here = stage.thread("Turn 1")
    await cast.mara.run("orders", task="explore")
    rig(Absence=5)
    await stage.wait(3 * DAY)
    await stage.wait(DAY + HOUR)
    await screenshot(cast.theo, shots[3], height=HEIGHT)

    await mapped.play(cast)
    stage.here = stage.thread("River war")
    await cast.gm.run("battle start", name="The bridge", field="foundry", river="sewage")
    await cast.mara.run("field show")
    await screenshot(cast.mara, shots[2], height=HEIGHT)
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
