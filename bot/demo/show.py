"""`hivepost demo`: play the chapters in a throwaway database, print the posts, then serve a page."""

import asyncio
import io
import re
import signal
import sys
import tempfile
import textwrap
from contextlib import suppress
from datetime import datetime
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import simcord
from rich.console import Console

from bot.demo import mapped, season, story
from bot.demo.sandbox import Sandbox
from bot.demo.simulator import Output, SimulatedServer, open_simulated_server, text_of
from bot.runtime.errors import StartupError
from bot.store.database import connect
from bot.store.embedded import postgres

CHAPTERS = (story.scene, story.skirmish, mapped.play, season.play)

_ATTEMPTS = 10
_MARKUP = re.compile(
    r"\\(.)|<@(\d+)>|<#(\d+)>|<t:(\d+):\w>(?: \(<t:\d+:R>\))?|\(<https://\S+>\)|[*`]|__|~~|^(?:-#|#+) "
)
_FOOTER = re.compile(r"^-# (.* · )?(entry [\d.]+|call \w+)$")


def main(*, browser: bool) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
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
    async with postgres(folder) as url, connect(url) as engine, open_simulated_server(engine) as server:
        demo = await story.set_up(server)
        for chapter in CHAPTERS:
            await chapter(demo)
            for step, seen in server.steps:
                _print(console, demo, step, seen)
            server.steps.clear()
        if browser:
            await _serve_page(console, demo)


def _print(console: Console, demo: story.Demo, step: str, seen: Output) -> None:
    """Print a step's new posts. Edits are left out, since a status post is edited after almost every step."""
    server = demo.server
    console.print(f"\n{step}", style="bold cyan" if re.match(r"\w+: ", step) else "italic yellow")
    new = (each for each in seen.messages if each.id not in demo.skipped)
    for message in sorted(new, key=lambda each: not seen.is_public(each)):
        demo.skipped.add(message.id)
        lines = [] if seen.is_public(message) else [("(in private)", "magenta")]
        for line in text_of(message).replace("```\n", "").removesuffix("\n```").splitlines():
            style = "dim" if line.startswith("-#") else "bold" if line.startswith("#") else ""
            lines.append((_MARKUP.sub(lambda found: _plain(server, found), _FOOTER.sub("", line)), style))
        extras = [*Output([message]).labels, *(each["filename"] for each in message.attachments)]
        for words, style in [*lines, (" ".join(f"[{each}]" for each in extras), "green")]:
            for row in textwrap.wrap(words, max(console.width - 4, 20)):
                console.print(f"    {row}", style=style)


def _plain(server: SimulatedServer, found: re.Match[str]) -> str:
    escaped, user, channel, time = found.groups()
    if user:
        return f"@{server.env.backend.users[int(user)].name}"
    if channel:
        return f"#{server.env.backend.channels[int(channel)].name}"
    return f"{datetime.fromtimestamp(int(time)):%A %H:%M}" if time else escaped or ""


async def _serve_page(console: Console, demo: story.Demo) -> None:
    if not find_spec("linkify_it"):
        console.print("\nTo try commands in a browser, install the extra: pip install 'hivepost[demo]'")
        return
    server, sandbox = demo.server, Sandbox(demo)
    await sandbox.open()
    viewers = [demo.mara.actor, demo.theo.actor, demo.gm.actor]
    async with server.env.preview(server.here, viewers=viewers, layout="channel") as page:
        console.print("\nOpen this page, and press Take a ready gang, pick another game or type /help.")
        console.print("Its Viewing as list switches between Mara, Theo and the GM. Ctrl-C here stops it.")
        console.print(page.url, soft_wrap=True)
        switching = asyncio.create_task(_switch_games(sandbox, page))
        try:
            await page.wait_closed()
        finally:
            switching.cancel()


async def _switch_games(sandbox: Sandbox, page: Any) -> None:
    while True:
        label = await sandbox.asked_for()
        # The simulator does one thing at a time, and may still be busy with the tap.
        for _ in range(_ATTEMPTS):
            await asyncio.sleep(0.2)
            with suppress(simcord.SetupError):
                await sandbox.switch_to(label)
                await page.refresh()
                break
