"""Pictures of posts at phone width. They need the `screenshots` group, and Chromium on the PATH."""

import shutil
from functools import partialmethod
from unittest.mock import patch

PHONE = 390


async def screenshot(seat, path, *, height=800):
    """Save the end of the channel that the stage is in, as this seat sees it."""
    from playwright.async_api import BrowserType

    stage = seat.stage
    launch = partialmethod(BrowserType.launch, executable_path=shutil.which("chromium"))
    latest = stage.here.history(viewer=seat.actor)[-1]
    with patch.object(BrowserType, "launch", launch):
        async with stage.env.preview(
            stage.here, viewers=[seat.actor], layout="channel", width=PHONE, height=height
        ) as page:
            await page.screenshot(path, target=latest, mode="viewport", allow_incomplete=True)
