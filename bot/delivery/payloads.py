"""Our messages and forms, as the arguments that discord.py takes.

Nothing is registered with discord.py's view store: every tap is routed by its custom id.
"""

import io
import zlib
from dataclasses import replace
from typing import Any

import discord

from bot.core.requests import encode
from bot.runtime.threads import in_thread
from bot.store.posts import Post, Upload
from bot.ui.messages import MESSAGE_LIMIT, Form, lines
from bot.ui.text import clip, pings


class _Rows(discord.ui.View):
    def __init__(self, rows: list[dict[str, Any]]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return self._rows


async def arguments(text: str, rows: list[dict[str, Any]], upload: Upload | None = None) -> dict[str, Any]:
    content, users = pings(text)
    allowed = discord.AllowedMentions(
        everyone=False, roles=False, replied_user=False, users=[discord.Object(user) for user in users[:100]]
    )
    given: dict[str, Any] = {"content": content, "allowed_mentions": allowed}
    if rows:
        given["view"] = _Rows(rows)
    if upload:
        given["file"] = await _file(upload)
        if upload.card:
            card = discord.Embed(description=upload.card)
            given["embed"] = card.set_thumbnail(url=f"attachment://{upload.filename}")
    return given


def as_edit(given: dict[str, Any]) -> dict[str, Any]:
    """Return the arguments for an edit, which also removes the old controls and file."""
    edit: dict[str, Any] = {"view": None, "embed": None, "attachments": []} | given
    if "file" in edit:
        edit["attachments"] = [edit.pop("file")]
    return edit


async def post_arguments(post: Post) -> dict[str, Any]:
    return await arguments(f"{post.text}\n{post.marker}", post.components, post.upload)


def without_upload(post: Post) -> Post:
    """Return a post without its file, keeping as much of a card's text as fits."""
    card = post.upload.card if post.upload else ""
    return replace(post, text=clip(lines(post.text, card), MESSAGE_LIMIT - len(post.marker) - 1), upload=None)


async def _file(upload: Upload) -> discord.File:
    data = io.BytesIO(await in_thread(upload.render))
    return discord.File(data, upload.filename, description=clip(upload.alt, 1024) or None)


def modal(campaign: int, form: Form) -> discord.ui.Modal:
    """A phone shows the first contents that it saw for a custom id, so the id ends in their checksum."""
    contents = zlib.crc32(repr((form.title, form.blanks)).encode())
    custom_id = f"{encode(campaign, form.request)}{contents:08x}"
    assert len(custom_id) <= 100, custom_id
    shown = discord.ui.Modal(title=clip(form.title, 45), custom_id=custom_id)
    for blank in form.blanks:
        box: discord.ui.TextInput[Any] = discord.ui.TextInput(
            custom_id=blank.name,
            default=blank.value[: blank.longest] or None,
            required=blank.required,
            max_length=blank.longest,
            style=discord.TextStyle.long if blank.longest > 100 else discord.TextStyle.short,
        )
        shown.add_item(discord.ui.Label(text=clip(blank.label, 45), component=box))
    shown.stop()
    return shown


def request_id(data: dict[str, Any]) -> str:
    """Return a tap's custom id, less the checksum that a form adds."""
    request, bracket, _ = str(data["custom_id"]).rpartition("]")
    return request + bracket


def filled_in(data: dict[str, Any]) -> dict[str, Any]:
    """Return what was picked in a select or typed in a form, by the request's field names."""
    if "values" in data:
        return {"picked": data["values"]}
    boxes = (label["component"] for label in data.get("components", ()))
    return {box["custom_id"]: box.get("value") or "" for box in boxes}
