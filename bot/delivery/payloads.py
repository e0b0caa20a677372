"""Our messages and forms, as the arguments that discord.py takes.

Nothing is registered with discord.py's view store: every tap is routed by its custom id.
"""

import base64
import io
import zlib
from dataclasses import replace
from typing import Any, cast

import discord

from bot.core.requests import encode
from bot.runtime.threads import in_thread
from bot.store.posts import Card, Post, Upload
from bot.ui import cards
from bot.ui.messages import MESSAGE_LIMIT, Form, PickField, TextField, lines
from bot.ui.text import clip, pings, small

_PICTURES = (".png", ".webp", ".jpg", ".gif")
_PORTRAIT = "portrait.webp"

_TEXT_BOX = discord.ComponentType.text_input.value
_MOST_CHECKBOXES = 10


class _Rows(discord.ui.View):
    def __init__(self, rows: list[dict[str, Any]]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return self._rows


async def arguments(
    text: str,
    rows: list[dict[str, Any]],
    upload: Upload | None = None,
    card: Card | None = None,
    marker: str = "",
    *,
    embeds: bool = True,
) -> dict[str, Any]:
    """Return discord.py's arguments for a message. A card goes as text if it can't have an embed."""
    given: dict[str, Any] = {}
    files = [await _file(upload)] if upload else []
    if upload and upload.card and embeds:
        given["embed"] = discord.Embed(description=upload.card).set_thumbnail(url=_link(upload.filename))
        text = lines(text, marker)
    elif card and embeds and (laid_out := _lay_out(text, card, marker, files)):
        text, given["embed"] = laid_out
    else:
        caption = upload.card if upload else ""
        text = lines(clip(cards.as_text(lines(text, caption), card), _room_beside(marker)), marker)
    given["content"], users = pings(text)
    given["allowed_mentions"] = discord.AllowedMentions(
        everyone=False, roles=False, replied_user=False, users=[discord.Object(user) for user in users[:100]]
    )
    if rows:
        given["view"] = _Rows(rows)
    if files:
        given["files"] = files
    return given


def _lay_out(
    text: str, card: Card, marker: str, files: list[discord.File]
) -> tuple[str, discord.Embed] | None:
    """Return the content and the embed, and add the portrait to `files`."""
    news, detail = cards.divide(text, card)
    picture = next((each.filename for each in files if each.filename.endswith(_PICTURES)), None)
    if not (detail or picture or card.footer):
        return None
    embed = discord.Embed(
        description=cards.for_embed(detail) or None, colour=discord.Colour.from_str(card.colour or cards.RUST)
    )
    if card.byline:
        embed.set_author(name=clip(card.byline, 256))
    if card.portrait and picture != _PORTRAIT:
        files.append(discord.File(io.BytesIO(base64.b64decode(card.portrait)), _PORTRAIT))
    if card.portrait or picture == _PORTRAIT:
        embed.set_thumbnail(url=_link(_PORTRAIT))
    if picture and picture != _PORTRAIT:
        embed.set_image(url=_link(picture))
    if footer := cards.DOT.join(filter(None, (clip(card.footer, 1000), marker.removeprefix(small(""))))):
        embed.set_footer(text=footer)
    return news, embed


def _link(filename: str) -> str:
    return f"attachment://{filename}"


def _room_beside(marker: str) -> int:
    return MESSAGE_LIMIT - len(marker) - 1 if marker else MESSAGE_LIMIT


def as_edit(given: dict[str, Any]) -> dict[str, Any]:
    """Return the arguments for an edit, which also removes the old controls, embed and files."""
    edit: dict[str, Any] = {"view": None, "embed": None} | given
    edit["attachments"] = edit.pop("files", [])
    return edit


async def post_arguments(post: Post, *, embeds: bool = True) -> dict[str, Any]:
    return await arguments(post.text, post.components, post.upload, post.card, post.marker, embeds=embeds)


def is_copy_of(message: discord.Message, post: Post) -> bool:
    """Whether a message of the bot's carries a post's marker, or is that post with its embed dropped."""
    footer = message.embeds[0].footer.text if message.embeds else None
    if footer:
        return small(footer.rpartition(cards.DOT)[2]) == post.marker
    if message.content.rpartition("\n")[2] == post.marker:
        return True
    if post.card is None or message.embeds:
        return False
    news, _ = cards.divide(post.text, post.card)
    return message.content.split() == pings(news)[0].split()


def has_files(post: Post) -> bool:
    return bool(post.upload or (post.card and post.card.portrait))


def without_upload(post: Post) -> Post:
    """Return a post without its files, keeping as much of a caption as fits."""
    text = clip(lines(post.text, post.upload.card if post.upload else ""), _room_beside(post.marker))
    return replace(post, text=text, upload=None, card=post.card and replace(post.card, portrait=""))


async def _file(upload: Upload) -> discord.File:
    data = io.BytesIO(await in_thread(upload.render))
    return discord.File(data, upload.filename, description=clip(upload.alt, 1024) or None)


def modal(campaign: int, form: Form) -> discord.ui.Modal:
    """Return a form as a modal."""
    # A phone shows the first contents that it saw for a custom id, so the id ends in their checksum.
    contents = zlib.crc32(repr((form.title, form.fields)).encode())
    custom_id = f"{encode(campaign, form.request)}{contents:08x}"
    assert len(custom_id) <= 100, custom_id
    shown = discord.ui.Modal(title=clip(form.title, 45), custom_id=custom_id)
    for field, key in zip(form.fields, keys_of(form), strict=True):
        control = _text_box(field) if isinstance(field, TextField) else _picker(field, key)
        shown.add_item(discord.ui.Label(text=clip(field.label, 45), component=control))
    shown.stop()
    return shown


def keys_of(form: Form) -> list[str]:
    """Return each field's custom id: its name, padded with spaces until it is unique."""
    names = [each.name for each in form.fields]
    return [name + " " * names[:at].count(name) for at, name in enumerate(names)]


def _text_box(field: TextField) -> discord.ui.Item[Any]:
    return discord.ui.TextInput(
        custom_id=field.name,
        default=field.value[: field.longest] or None,
        required=field.required,
        max_length=field.longest,
        style=discord.TextStyle.long if field.longest > 100 else discord.TextStyle.short,
    )


def _picker(field: PickField, key: str) -> discord.ui.Item[Any]:
    kind = discord.ui.CheckboxGroup if len(field.picks) <= _MOST_CHECKBOXES else discord.ui.Select
    picker: Any = kind(custom_id=key, required=False, min_values=0, max_values=len(field.picks))
    for pick in field.picks:
        label, note = clip(pick.label, 100), clip(pick.note, 100) or None
        picker.add_option(label=label, value=str(pick.value), description=note, default=pick.chosen)
    return cast(discord.ui.Item[Any], picker)


def request_id(data: dict[str, Any]) -> str:
    """Return a tap's custom id, less the checksum that a form adds."""
    request, bracket, _ = str(data["custom_id"]).rpartition("]")
    return request + bracket


def filled_in(data: dict[str, Any]) -> dict[str, Any]:
    """Return what was picked in a select or typed in a form, by the request's field names."""
    if "values" in data:
        return {"picked": data["values"]}
    filled: dict[str, Any] = {}
    for key, answer in answers(data).items():
        name = key.rstrip()
        filled[name] = [*filled.get(name, ()), *answer] if isinstance(answer, list) else answer
    return filled


def answers(data: dict[str, Any]) -> dict[str, Any]:
    """Return a form's answers by custom id: text for a box, and a list for what was ticked."""
    boxes = (label["component"] for label in data.get("components", ()))
    return {
        box["custom_id"]: box.get("value") or "" if box["type"] == _TEXT_BOX else box.get("values") or []
        for box in boxes
    }
