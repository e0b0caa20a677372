"""Messages, buttons, selects and forms, and the JSON that Discord takes for them."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum
from math import ceil
from typing import Any, ClassVar, Generic, TypeVar

from bot.core.requests import Request, UnknownRequest, encode
from bot.runtime.threads import in_thread_if
from bot.store.context import CampaignContext
from bot.store.history import History
from bot.store.posts import Card, Persona, Upload
from bot.ui.text import clip, small
from rules.play import RecordedEvent
from rules.value import Value

T = TypeVar("T")

MESSAGE_LIMIT = 2000
# Of one text box in a form.
FORM_LIMIT = 4000
SELECT_LIMIT = 25
MOST_ROWS = ROW_WIDTH = 5
BUTTON_LIMIT = MOST_ROWS * ROW_WIDTH

# Discord's numbers for the kinds of component.
_ROW, _BUTTON, _SELECT = 1, 2, 3


class Style(IntEnum):
    MAIN = 1
    PLAIN = 2
    GO = 3
    DANGER = 4


class Button(Value):
    label: str
    request: Request
    style: Style = Style.PLAIN
    # For a panel that spans campaigns.
    campaign: int | None = None


class SelectOption(Value):
    value: int | str
    label: str
    note: str = ""
    chosen: bool = False


class Select(Value):
    """A list to pick from. The values that are chosen arrive in the request's field `picked`."""

    prompt: str
    request: Request
    picks: Sequence[SelectOption]
    many: bool = False


class Message(Value):
    text: str
    controls: Sequence[Button | Select] = ()
    upload: Upload | None = None
    # A public post is a card in any case. A private reply is one only if this is set.
    card: Card | None = None
    # Makes a public message a post of its own, in character.
    persona: Persona | None = None
    # Whether it starts a new post, instead of joining the message before.
    opens: bool = False
    # The later events that it sums up, which then get no text of their own.
    covers: Sequence[RecordedEvent] = ()


class TextField(Value):
    """A text box whose answer arrives in the request's field `name`."""

    name: str
    label: str
    value: str = ""
    required: bool = False
    longest: int = 1000


class PickField(Value):
    """Checkboxes, or a select if there are many. What is ticked arrives in the request's field `name`.

    Several may share a name, and their answers are then joined.
    """

    name: str
    label: str
    picks: Sequence[SelectOption]


class Form(Value):
    title: str
    request: Request
    fields: Sequence[TextField | PickField]


class Page(Request, tag="Page"):
    """A request that changes nothing, and is answered in private."""

    # Reads the whole journal, and so waits its turn with other such requests.
    long: ClassVar[bool] = False

    def show(self, ctx: CampaignContext) -> Message | Form:
        raise UnknownRequest

    async def open(self, ctx: CampaignContext, history: History) -> Message | Form:
        """Override this instead of `show` to read the journal."""
        return await in_thread_if(self.is_slow(ctx), self.show, ctx)


class PageSlice(Value, Generic[T]):
    """One page of a long list."""

    items: Sequence[T]
    buttons: list[Button]
    footer: list[str]


def paginate(
    items: Sequence[T], number: int, turn_to: Callable[[int], Request], size: int = SELECT_LIMIT
) -> PageSlice[T]:
    pages = max(1, ceil(len(items) / size))
    number = max(0, min(number, pages - 1))
    turns = (("Back", number - 1), ("More", number + 1))
    buttons = [Button(label, turn_to(to)) for label, to in turns if 0 <= to < pages]
    footer = [small(f"Page {number + 1} of {pages}")] if pages > 1 else []
    return PageSlice(items[number * size : (number + 1) * size], buttons, footer)


def as_message(said: str | Message) -> Message:
    return Message(said) if isinstance(said, str) else said


def lines(*parts: str | Iterable[str] | None) -> str:
    """Join lines, leaving out the empty ones."""
    groups = ([part] if isinstance(part, str) else part or () for part in parts)
    return "\n".join(line for group in groups for line in group if line)


def paragraphs(*parts: str) -> str:
    """Join parts with a blank line between them, leaving out the empty ones."""
    return "\n\n".join(filter(None, parts))


def components(campaign: int, controls: Sequence[Button | Select]) -> list[dict[str, Any]]:
    """Lay controls out in rows. A select with nothing to pick is left out."""
    rows: list[list[dict[str, Any]]] = []
    used: Counter[str] = Counter()

    def unique(custom_id: str) -> str:
        """Pad a custom id with spaces until it is unique, as Discord requires."""
        used[custom_id] += 1
        return custom_id.replace(",", "," + " " * (used[custom_id] - 1), 1)

    for control in controls:
        if isinstance(control, Button):
            custom_id = unique(encode(control.campaign or campaign, control.request))
            if not rows or len(rows[-1]) == ROW_WIDTH or rows[-1][0]["type"] != _BUTTON:
                rows.append([])
            label = clip(control.label, 80)
            rows[-1].append(
                {"type": _BUTTON, "style": int(control.style), "label": label, "custom_id": custom_id}
            )
        elif control.picks:
            rows.append([_select(control, unique(encode(campaign, control.request)))])
    assert len(rows) <= MOST_ROWS
    return [{"type": _ROW, "components": row} for row in rows]


def _select(select: Select, custom_id: str) -> dict[str, Any]:
    assert len(select.picks) <= SELECT_LIMIT
    return {
        "type": _SELECT,
        "custom_id": custom_id,
        "placeholder": clip(select.prompt, 150),
        "min_values": 1,
        "max_values": len(select.picks) if select.many else 1,
        "options": [
            {"value": str(pick.value), "label": clip(pick.label, 100), "default": pick.chosen}
            | ({"description": clip(pick.note, 100)} if pick.note else {})
            for pick in select.picks
        ],
    }
