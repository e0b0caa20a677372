"""Wording a refusal for the command, button or form that met it, with a way to carry on."""

import zlib
from dataclasses import replace
from typing import Any, cast

import discord
from cachetools import LRUCache
from discord.app_commands import Command, Namespace

from bot.core import requests
from bot.delivery import payloads
from bot.store.posts import TypedText
from bot.ui.matching import Ambiguous, NoSuchName
from bot.ui.messages import (
    BUTTON_LIMIT,
    MESSAGE_LIMIT,
    Button,
    Form,
    Message,
    Page,
    PickField,
    Style,
    TextField,
    lines,
)
from bot.ui.text import escape, size
from rules.errors import Refusal, StaleButton
from rules.names import fold

_FORMS_IN_MEMORY = 2000
# What commands call the option that names a fighter, besides "fighter".
_OTHER_OPTIONS = {"fighter": ("character", "who")}


class ReopenForm(Page, tag="ReopenForm"):
    """Open a form again as it was sent. `seen` is the checksum of its request."""

    seen: int


class RecentForms:
    """The forms that users have opened lately, with the answers that were refused. A restart empties it."""

    def __init__(self) -> None:
        self._forms: LRUCache[tuple[int | None, int], Form] = LRUCache(_FORMS_IN_MEMORY)

    def note(self, user: int | None, campaign: int, form: Form) -> None:
        self._forms[user, _checksum(requests.encode(campaign, form.request))] = form

    def reopen(self, user: int | None, campaign: int, page: ReopenForm) -> Form:
        form = self._forms.get((user, page.seen))
        if form is None or _checksum(requests.encode(campaign, form.request)) != page.seen:
            raise StaleButton(remedy="Open the form afresh.")
        return form

    def keep_answers(self, user: int, data: dict[str, Any]) -> ReopenForm | None:
        """Fill a form in with what was sent, and return the request that opens it again."""
        seen, given = _checksum(payloads.request_id(data)), payloads.answers(data)
        if (form := self._forms.get((user, seen))) is None:
            return None
        pairs = zip(form.fields, payloads.keys_of(form), strict=True)
        self._forms[user, seen] = replace(form, fields=[_filled(it, given.get(key, "")) for it, key in pairs])
        return ReopenForm(seen)


def _checksum(request_id: str) -> int:
    return zlib.crc32(request_id.encode(errors="replace"))


def _filled(field: TextField | PickField, answer: Any) -> TextField | PickField:
    if isinstance(field, TextField):
        return replace(field, value=str(answer))
    return replace(field, picks=[replace(each, chosen=str(each.value) in answer) for each in field.picks])


def explain(refusal: Refusal, interaction: discord.Interaction[Any], forms: RecentForms) -> Message:
    text, data = escape(str(refusal)), cast(dict[str, Any], interaction.data)
    if isinstance(interaction.command, Command):
        return _with_typed_text(refusal, _hint(refusal, interaction.command, interaction.namespace))
    if "custom_id" not in data:
        return _with_typed_text(refusal)
    try:
        campaign, request = requests.decode(payloads.request_id(data), payloads.filled_in(data))
    except Refusal:
        return Message(text)
    if interaction.type is discord.InteractionType.modal_submit:
        again = None if isinstance(refusal, StaleButton) else forms.keep_answers(interaction.user.id, data)
        if again:
            back = Button("Back to the form", again, Style.MAIN, campaign)
            return replace(_with_typed_text(refusal), controls=[back])
        boxes = (each for each in payloads.answers(data).values() if isinstance(each, str))
        refusal.typed = refusal.typed or lines(boxes)
        return _with_typed_text(refusal)
    if isinstance(refusal, Ambiguous) and getattr(request, refusal.what, 0) is None:
        changes: list[tuple[str, dict[str, Any]]] = [(name, {refusal.what: id}) for id, name in refusal.among]
        buttons = [Button(name, replace(request, **change), campaign=campaign) for name, change in changes]
        return Message(text, buttons[:BUTTON_LIMIT])
    return Message(text)


def _hint(refusal: Refusal, command: Command[Any, ..., Any], given: Namespace) -> str:
    """Return a hint to follow a refusal, which points only to options that this command has."""
    if isinstance(refusal, Ambiguous):
        options = {each.display_name for each in command.parameters}
        names = (refusal.what, *_OTHER_OPTIONS.get(refusal.what, ()))
        return next((f"Say so with the {name} option." for name in names if name in options), "")
    if isinstance(refusal, NoSuchName) and not str(refusal).endswith("?"):
        # A name in free text, such as a plan, has no list.
        listed = (getattr(given, each.display_name) for each in command.parameters if each.autocomplete)
        if any(refusal.wanted in fold(each) for each in listed if isinstance(each, str)):
            return "Start typing and pick from the list."
    return ""


def _with_typed_text(refusal: Refusal, hint: str = "") -> Message:
    """Return the cause, with any text that was typed in a block to copy, or in a file if it is long."""
    cause = f"{escape(str(refusal))} {hint}".strip()
    if not refusal.typed.strip():
        return Message(cause)
    whole = lines(cause, f"```\n{refusal.typed}\n```")
    if "```" not in refusal.typed and size(whole) <= MESSAGE_LIMIT:
        return Message(whole)
    return Message(lines(cause, "What you typed is in this file."), upload=TypedText(refusal.typed))
