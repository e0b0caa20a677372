import asyncio
import os
import re
import sysconfig
from pathlib import Path

import aiohttp

COMMAND = Path(sysconfig.get_path("scripts"), "hivepost")


async def test_the_demo_plays_with_no_token_serves_its_page_and_keeps_nothing(tmp_path):
    settings = {
        "DISCORD_TOKEN": "",
        # As in a pipe on Windows, the output can't hold every sign that a post has.
        "PYTHONIOENCODING": "ascii",
        "DATABASE_URL": "postgres://unused",
        "HIVEPOST_DATA_DIR": str(tmp_path / "data"),
    }
    demo = await asyncio.create_subprocess_exec(
        COMMAND, "demo", "--browser", cwd=tmp_path, env=os.environ | settings, stdout=asyncio.subprocess.PIPE
    )
    printed = ""
    try:
        while not (url := re.search(r"http://(localhost|127\.0\.0\.1)\S+", printed[-300:])):
            line = await asyncio.wait_for(demo.stdout.readline(), 120)
            assert line, printed
            printed += line.decode()
        async with aiohttp.ClientSession() as browser, browser.get(url.group()) as page:
            assert page.status == 200
    finally:
        demo.terminate()
    assert await demo.wait() == 0
    for sign in ("Narrator", "Initiative test", "/shoot", "field.jpg", "sector.jpg", "wins the season"):
        assert sign in printed
    assert "/gang hire" not in printed
    assert "*" not in printed.replace("**warm**", "")
    assert printed.count("\n") < 300
    assert list(tmp_path.iterdir()) == []
