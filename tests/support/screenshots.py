"""Pictures of posts at phone width. They need the `screenshots` group, and Chromium on the PATH."""

import shutil
from contextlib import asynccontextmanager
from functools import partialmethod
from unittest.mock import patch

PHONE = 390

# simcord has no light theme. This stands in for one, by mirroring the lightness of every grey.
_LIGHTEN = """() => {
    const flip = (colour) => {
        const [r, g, b, a = 1] = colour.match(/[\\d.]+/g).map(Number);
        if (Math.max(r, g, b) - Math.min(r, g, b) > 60) return colour;
        const grey = Math.min(255, 305 - (r + g + b) / 3);
        return `rgba(${grey}, ${grey}, ${grey}, ${a})`;
    };
    const looks = [...document.querySelectorAll("*")].map((each) => {
        const { color, backgroundColor } = getComputedStyle(each);
        return [each, color, backgroundColor];
    });
    for (const [each, color, background] of looks) {
        if (each.closest("button")) continue;
        each.style.color = flip(color);
        each.style.backgroundColor = flip(background);
    }
}"""


@asynccontextmanager
async def _preview(seat, height, *, light):
    from playwright.async_api import BrowserType, Page

    capture = Page.screenshot

    async def themed(page, **options):
        if light:
            await page.evaluate(_LIGHTEN)
        return await capture(page, **options)

    launch = partialmethod(BrowserType.launch, executable_path=shutil.which("chromium"))
    with patch.object(BrowserType, "launch", launch), patch.object(Page, "screenshot", themed):
        async with seat.stage.env.preview(
            seat.stage.here, viewers=[seat.actor], layout="channel", width=PHONE, height=height
        ) as page:
            yield page


async def screenshot(seat, path, *, height=800, light=False, post=None):
    """Save the channel that the stage is in, at a post or else its end, as this seat sees it."""
    history = seat.stage.here.history(viewer=seat.actor)
    target = next(each for each in history if each.id == post.id) if post else history[-1]
    async with _preview(seat, height, light=light) as page:
        await page.screenshot(path, target=target, mode="viewport", allow_incomplete=True)
