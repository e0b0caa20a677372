"""Cards: which lines of a message are its news, and whose colour and portrait go with the rest.

A message's text is always whole. A card only says how to lay it out, so the log, the terminal and a
channel that allows no embeds lose nothing.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import singledispatch
from itertools import takewhile

from bot.store.context import CampaignContext
from bot.store.posts import Card
from bot.ui import text
from bot.ui.messages import Message, lines
from rules.portraits import portrait_of
from rules.state import Record

DOT = " · "
# The colour of a card that is about nobody in particular.
RUST = "#8a6f4d"
_SMALL, _FENCE = text.small(""), "```"
_SMALL_PRINT = re.compile(r"^-# (.+)$", re.MULTILINE)
_ITALICS = re.compile(r"^_(?!_)(.+)_$", re.MULTILINE)
_LIST_ITEM = re.compile(r"• |\*\*\d+\.")
_MOST_MENTIONS_MOVED = 1


@singledispatch
def render_identity(record: Record, ctx: CampaignContext, scene: str | None) -> Card | None:
    """Return the colour and byline of a gang, a character or the like. Other records have none."""
    return None


def card_of(ctx: CampaignContext, record: Record | None, scene: str | None = None) -> Card | None:
    """Return a card in a record's colour, with its portrait."""
    if record is None or (card := render_identity(record, ctx, scene)) is None:
        return None
    portrait = portrait_of(ctx, record.id)
    return replace(card, portrait=portrait.image) if portrait else card


def lead(message: str) -> str:
    """Return the first line that is not small print, a quotation or part of a table."""
    prose = message.partition(_FENCE)[0].split("\n")
    return next((line for line in prose if line.strip() and not line.startswith((_SMALL, "> "))), "")


def join(parts: Sequence[Message]) -> Message:
    """Join messages into one, with the last one's controls and file.

    The weightiest part, or else one with a heading, leads. Every line with a ping is news too.
    """
    whole = lines(part.text for part in parts)
    cards = [part.card or Card() for part in parts]
    leads = [(card, line) for card, part in zip(cards, parts, strict=True) if (line := lead(part.text))]
    main, first = max(leads, key=lambda it: (it[0].weight, it[1].startswith("#")), default=(Card(), ""))
    pings = (line for line in whole.split("\n") if text.has_ping(line))
    card = replace(
        main,
        byline=main.byline if _is_about_one(main, parts) else "",
        headline=main.headline or first,
        news=(*(line for card in cards for line in card.news), *pings),
        footer=DOT.join(dict.fromkeys(card.footer for card in cards if card.footer)),
    )
    if main.plain or not whole:
        return replace(parts[-1], text=as_text(whole, card), card=None)
    return replace(parts[-1], text=whole, card=card)


def _is_about_one(main: Card, parts: Sequence[Message]) -> bool:
    """Whether the main card's byline fits the post: no earlier or equally weighty card has another."""
    cards = [part.card for part in parts if part.card and not text.has_ping(lead(part.text))]
    before = list(takewhile(lambda card: card is not main, cards))
    rivals = (*before, *(card for card in cards if card.weight >= main.weight))
    return all(card.byline in ("", main.byline) for card in rivals)


def panel_card(panel: Message) -> Card | None:
    """Return a panel's own card, or a plain one if it has a heading and no picture that needs the width."""
    return panel.card or (Card() if panel.text.startswith("#") and not panel.upload else None)


def sheet_card(ctx: CampaignContext, record: Record, above: str = "") -> Card:
    """Return the card of a page that is headed by a record's name. `above` stays outside the embed."""
    return replace(card_of(ctx, record) or Card(), byline="", news=tuple(above.splitlines()))


def divide(message: str, card: Card) -> tuple[str, str]:
    """Return the news, which a notification shows, and the detail for the embed.

    A headline taken from further down also stays in the detail, above its dice. A phone may show a mention
    in an embed as a number, so such a line moves to the news. With several, or in a list, all is news.
    """
    rows, first = message.split("\n"), lead(message)
    headline = card.headline if card.headline and card.headline in rows else first
    mentions = [row for row in rows if text.has_mention(row) and row != headline and row not in card.news]
    if not headline or len(mentions) > _MOST_MENTIONS_MOVED or any(map(_LIST_ITEM.match, mentions)):
        return message, ""
    above = {*card.news, *mentions}
    # A line that introduces the rest, such as who is ruling, stays in front.
    opening = [row for row in mentions if row == rows[0] and row.endswith(":")]
    news = [*opening, headline, *(row for row in rows if row in above and row not in (headline, *opening))]
    after = [row for row in rows[rows.index(headline) + 1 :] if row not in above]
    if headline == first or headline.startswith("#") or not after:
        rows.remove(headline)
    return "\n".join(news), "\n".join(row for row in rows if row not in above).strip()


def for_embed(detail: str) -> str:
    """Set small print in italics, since not every client draws it in an embed."""
    return _SMALL_PRINT.sub(lambda found: f"_{found[1].strip()}_", detail)


def from_embed(description: str) -> str:
    """Return an embed's text with its small print marked as such again."""
    return _ITALICS.sub(lambda found: text.small(found[1]), description)


def as_text(message: str, card: Card | None) -> str:
    """Return a message with its card's footer, for where there is no embed."""
    return lines(message, text.small(text.escape(card.footer))) if card and card.footer else message


def room_for_text(card: Card | None, limit: int) -> int:
    """Return how much text fits in `limit` beside a card's footer."""
    footer = as_text("", card)
    return limit - text.size(footer) - 1 if footer else limit
