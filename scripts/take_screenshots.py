"""Play a little on the simulated server, and save the README's picture of it."""

import asyncio
import tempfile
from pathlib import Path

from PIL import Image
from simcord.backend.models import Message

from bot.demo import mapped, season, story
from bot.demo.simulator import SimulatedServer, open_simulated_server, text_of
from bot.store.database import connect
from bot.store.embedded import postgres
from tests.support.screenshots import PHONE, screenshot

HEIGHT, GAP = 900, 12


def _post(stage: SimulatedServer, words: str) -> Message:
    """Go to the newest post that has these words, and return it."""
    post = next(each for each in reversed(stage.messages()) if words in text_of(each))
    stage.here = stage.thread(stage.env.backend.channels[post.channel_id].name)
    return post


async def play(stage: SimulatedServer, folder: Path) -> list[Path]:
    shots = [folder / f"{number}.png" for number in range(4)]
    cast = await story.set_up(stage)
    gm, mara, theo = cast.gm, cast.mara, cast.theo

    await story.scene(cast)
    await screenshot(mara, shots[0], height=HEIGHT, post=_post(stage, "the Initiative test"))

    stage.here = stage.new_thread("River war", gm)
    await gm.run("campaign create", name="River war")
    for player, (gang, (house, fighters)) in zip((mara, theo), mapped.GANGS.items(), strict=True):
        await mapped.hire_gang(player, gang, house, fighters)
    await gm.run("battle start", name="The Outfall", field="foundry", river="sewage")
    for player in (mara, theo):
        await player.run("plan", orders="shoot, else advance and shoot, else advance")
    await screenshot(gm, shots[1], height=HEIGHT)

    stage.here = stage.channel
    await season.play(cast)
    await screenshot(gm, shots[2], height=HEIGHT, post=_post(stage, "Standings after turn 2"))
    await screenshot(gm, shots[3], height=HEIGHT, post=_post(stage, "wins the season"))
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
