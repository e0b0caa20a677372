"""In-character prose: the one kind of player's text that keeps its Markdown.

It is stored as typed, except that a mention holds a member's id in place of her account's.
"""

import re
from collections.abc import Iterable

from bot.store.context import CampaignContext
from bot.ui import text
from rules.audience import Member
from rules.errors import Refusal
from rules.names import printable
from rules.references import name_of, player_of

LONGEST = 4000
MOST_ROLLS = 10

STORED_MENTION = re.compile(r"<@m(\d{1,10})>")
_TYPED_MENTION = re.compile(r"<@([!&m]?)(\d+)>")
_EVERYONE = re.compile(r"@(?=everyone|here)")
_STRANGER = "@someone"
# Code and escaped signs match first, so that a roll inside them stays as typed.
_ROLL = re.compile(r"```(?s:.*?)```|`[^`\n]*`|\\.|\[\[(?P<dice>.{1,600}?)\]\](?!\])")


def to_stored(ctx: CampaignContext, typed: str) -> str:
    """Check prose, and return it as it is stored. Only this campaign's players can be mentioned."""
    prose = "\n".join(printable(line.expandtabs(4)).rstrip() for line in typed.splitlines()).strip()
    if not prose:
        raise Refusal("There is nothing to say there. Type some words.")
    if "@" in prose:
        prose = _call_by_name(ctx, _TYPED_MENTION.sub(lambda found: _stored_mention(ctx, found), prose))
    if (length := text.size(to_discord(ctx, prose))) > LONGEST:
        raise Refusal(f"A post can have up to {LONGEST:,} characters, and that one has {length:,}. Split it.")
    return prose


def _stored_mention(ctx: CampaignContext, found: re.Match[str]) -> str:
    members = ctx.under(Member, int(found[2][:25])) if found[1] in ("", "!") else []
    return f"<@m{members[0].id}>" if members else _STRANGER


def _call_by_name(ctx: CampaignContext, prose: str) -> str:
    """Turn `@Vex` into a mention of her player, and `@GM` of the GM, since a form suggests no accounts."""
    players = {name_of(each).lower(): player_of(each) for each in ctx.everything() if player_of(each)}
    players["gm"] = next((each.id for each in ctx.all(Member) if each.gm), None)
    lowered = prose.lower()
    named = [name for name, player in players.items() if name and player and f"@{name}" in lowered]
    for name in sorted(named, key=len, reverse=True):
        prose = re.sub(rf"(?<![\w<\\])@{re.escape(name)}(?!\w)", f"<@m{players[name]}>", prose, flags=re.I)
    return prose


def to_discord(ctx: CampaignContext, stored: str, *, live: bool = False) -> str:
    """Return stored prose as Markdown. Its mentions notify only when it is `live`."""

    def mention(found: re.Match[str]) -> str:
        member = ctx.find(Member, int(found[1]))
        if member is None:
            return _STRANGER
        return text.ping(member.user) if live else text.mention(member.user)

    # An import can hold any text, so accounts and roles are taken out here too.
    harmless = _TYPED_MENTION.sub(lambda found: found[0] if found[1] == "m" else _STRANGER, stored)
    return STORED_MENTION.sub(mention, _EVERYONE.sub("@\N{ZERO WIDTH SPACE}", harmless))


def rolls_in(prose: str) -> list[str]:
    """Return the notation inside each `[[...]]`."""
    return [found["dice"].strip() for found in _ROLL.finditer(prose) if found["dice"]]


def spoilered_rolls(prose: str) -> list[bool]:
    """Return whether each roll is inside a spoiler."""
    starts = (found.start() for found in _ROLL.finditer(prose) if found["dice"])
    return [prose.count("||", 0, start) % 2 == 1 and "||" in prose[start:] for start in starts]


def with_results(prose: str, results: Iterable[str]) -> str:
    """Put each roll's result in its place."""
    waiting = iter(results)

    def result(found: re.Match[str]) -> str:
        shown = next(waiting, None) if found["dice"] else None
        return found[0] if shown is None else f"`🎲 {shown}`"

    return _ROLL.sub(result, prose)
