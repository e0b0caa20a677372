"""`hivepost demo`: play the chapters in a throwaway database, print the posts, then hand over."""

import asyncio
import re
import signal
import sys
import tempfile
from contextlib import suppress
from datetime import datetime
from importlib.util import find_spec
from pathlib import Path

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from bot.demo import guide, mapped, sector, story
from bot.demo.stage import Seen, Stage, open_stage
from bot.store.database import StartupError, connect
from bot.store.embedded import postgres

CHAPTERS = (story.skirmish, story.quiet_turn, guide.play, mapped.play, sector.play)

_MARKUP = re.compile(
    r"\\(.)|<@(\d+)>|<#(\d+)>|<t:(\d+):\w>(?: \(<t:\d+:R>\))?|\(<https://\S+>\)|\*\*|__|~~|^(?:-#|#+) "
)


def main(*, browser: bool) -> int:
    try:
        with suppress(KeyboardInterrupt, asyncio.CancelledError), tempfile.TemporaryDirectory() as folder:
            asyncio.run(_run(Path(folder), browser))
    except StartupError as error:
        print(error, file=sys.stderr)
        return 1
    return 0


async def _run(folder: Path, browser: bool) -> None:
    console, task = Console(highlight=False, markup=False), asyncio.current_task()
    assert task
    with suppress(NotImplementedError):
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    async with postgres(folder) as url, connect(url) as engine, open_stage(engine) as stage:
        cast = await story.gather(stage)
        for chapter in CHAPTERS:
            await chapter(cast)
        shown: set[int] = set()
        for step, seen in stage.steps:
            _print(console, stage, step, seen, shown)
        if browser:
            await _hand_over(console, cast)


def _print(console: Console, stage: Stage, step: str, seen: Seen, shown: set[int]) -> None:
    """Leave out edits, since a status post is edited after almost every step."""
    console.print(f"\n{step}", style="bold cyan")
    for message in (each for each in seen.messages if each.id not in shown):
        shown.add(message.id)
        where = (
            stage.env.backend.channels[message.channel_id].name if message.visible_to(None) else "in private"
        )
        lines = [Text(f"[{where}]", "magenta")]
        for line in message.content.replace("```\n", "").removesuffix("\n```").splitlines():
            style = "dim" if line.startswith("-#") else "bold" if line.startswith("#") else ""
            lines.append(Text(_MARKUP.sub(lambda found: _plain(stage, found), line), style))
        extras = [*Seen([message]).labels, *(each["filename"] for each in message.attachments)]
        lines += [Text(" ".join(f"[{each}]" for each in extras), "green")] * bool(extras)
        console.print(Padding.indent(Text("\n").join(lines), 2))


def _plain(stage: Stage, found: re.Match[str]) -> str:
    escaped, user, channel, time = found.groups()
    if user:
        return f"@{stage.env.backend.users[int(user)].name}"
    if channel:
        return f"#{stage.env.backend.channels[int(channel)].name}"
    return f"{datetime.fromtimestamp(int(time)):%A %H:%M}" if time else escaped or ""


async def _hand_over(console: Console, cast: story.Cast) -> None:
    if not find_spec("linkify_it"):
        console.print("\nTo try commands in a browser, install the extra: pip install 'hivepost[demo]'")
        return
    # The page shows one channel, so this campaign lives in a single thread.
    stage = cast.stage
    stage.here = stage.new_thread("Sandbox", cast.gm)
    await cast.gm.run("quickstart campaign", name="Sandbox")
    viewers = [cast.mara.actor, cast.theo.actor, cast.gm.actor]
    async with stage.env.preview(stage.here, viewers=viewers, layout="channel") as page:
        console.print("\nNow play as Mara, Theo or the GM: press Take a ready gang. Ctrl-C here stops it.")
        console.print(page.url, soft_wrap=True)
        await page.wait_closed()
