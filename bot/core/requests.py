"""What a command, a button or a form asks for.

A button carries its request in its custom id, so it works after a restart. That makes tags
and the order of fields part of what is stored: add fields at the end, with defaults.

An altered client can send any custom id. So an action checks rights itself, and one that trusts the
bounds of a command's options is `SlashOnlyAction`, or repeats them with `pydantic.Field`.
"""

import json
import re
from dataclasses import fields
from typing import Any, ClassVar

from bot.runtime.threads import in_thread_if
from bot.store.context import CampaignContext
from bot.store.history import History
from rules.errors import StaleButton
from rules.tagged import adapter
from rules.value import Value

# A name as typed in a command, or an id from a button.
Ref = int | str

# In a campaign with more records than this, any request may be slow.
MANY_RECORDS = 300

_LARGEST_ID = 2**31 - 1
_LARGEST_STAMP = 2**32 - 1
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


class UnknownRequest(StaleButton):
    """The custom id is not one that this version makes, or it names an abstract request."""

    def __init__(self) -> None:
        super().__init__(remedy="Use the command instead.")


class Request(Value):
    # By tag. Filled when the bot is wired.
    known: ClassVar[dict[str, type["Request"]]] = {}
    stored_tag: ClassVar[str]
    # Can take long even in a small campaign, as by playing many turns.
    heavy: ClassVar[bool] = False

    def __init_subclass__(cls, tag: str = "") -> None:
        super().__init_subclass__()
        cls.stored_tag = tag

    def is_slow(self, ctx: CampaignContext) -> bool:
        """Whether to do this request's work off the event loop."""
        return self.heavy or len(ctx) > MANY_RECORDS


class Action(Request, tag="Action"):
    """One change to a campaign. It may be run twice and saved once, so it must change only `ctx`."""

    # Logged, but not posted.
    quiet: ClassVar[bool] = False
    # Still allowed once the campaign has ended.
    after_end: ClassVar[bool] = False

    @property
    def needs_lock(self) -> bool:
        """Whether it might write to the tables itself, as one that overrides `perform` can."""
        return type(self).perform is not Action.perform

    def run(self, ctx: CampaignContext) -> None:
        raise UnknownRequest

    async def perform(self, ctx: CampaignContext, history: History) -> None:
        """Override this instead of `run` to read the journal."""
        await in_thread_if(self.is_slow(ctx), self.run, ctx)


class SlashOnlyAction(Action, tag="Typed"):
    """An action that comes only from a slash command, whose options are checked, never from a control."""


def encode(campaign: int, request: Request) -> str:
    assert not isinstance(request, SlashOnlyAction), request
    values = [(getattr(request, field.name), field.default) for field in fields(request)]
    while values and values[-1][0] == values[-1][1]:
        values.pop()
    custom_id = json.dumps(
        [campaign, request.stored_tag, *(value for value, _ in values)], separators=(",", ":")
    )
    assert len(custom_id) <= 100, custom_id
    return custom_id


def decode(custom_id: str, filled: dict[str, Any]) -> tuple[int, Request]:
    """Return a button's campaign and request. `filled` is what was chosen in a select or typed in a form."""
    try:
        campaign, name, *values = json.loads(custom_id)
        kind = Request.known[name]
        given = dict(zip((field.name for field in fields(kind)), values, strict=False))
        request = adapter(kind).validate_python(given | filled)
    except (ValueError, KeyError, TypeError) as error:
        raise UnknownRequest from error
    sent = [(key, getattr(request, key, None)) for key in given | filled]
    plain = all(_is_plain(value, _LARGEST_STAMP if key == "seen" else _LARGEST_ID) for key, value in sent)
    has_campaign = type(campaign) is int and _is_plain(campaign)
    if not (plain and has_campaign) or isinstance(request, SlashOnlyAction):
        raise UnknownRequest
    return campaign, request


def _is_plain(value: object, largest: int = _LARGEST_ID) -> bool:
    """Whether a control could hold this: no negative number, structure, or text that Postgres refuses."""
    match value:
        case int():
            return 0 <= value <= largest
        case str():
            return not _UNSTORABLE.search(value)
        case tuple():
            return all(_is_plain(each, largest) for each in value)
    return value is None
