"""The log, and what an undo would take back."""

from bot.core.dispatch import case_of
from bot.features.journal import actions, dependents
from bot.runtime.threads import in_thread_if
from bot.store import raw_history
from bot.store.context import CampaignContext
from bot.store.history import Entry, History
from bot.store.patches import EVERYTHING
from bot.store.repeated_rolls import RolledBefore
from bot.ui import rendering
from bot.ui.dice_text import MOST_LINES, dice_line
from bot.ui.messages import MESSAGE_LIMIT, Button, Message, Page, Style, lines, paginate
from bot.ui.rendering import RenderContext, render_event, render_reply
from bot.ui.text import size, small, split
from rules.errors import Refusal

PAGE = 8
# More than this are rendered off the event loop.
MANY_EVENTS = 100
FIGHTS = ("battle", "fray")
ROOM = MESSAGE_LIMIT - 100


@case_of(render_event)
def show_undone(event: actions.Undone, view: RenderContext) -> str:
    undoes = f"{view.author} undoes {actions.entry_name(event.number)}"
    if event.author is None:
        return f"{undoes}. It stays in the log, with its dice."
    author = view.ping(event.author) if view.live else view.member(event.author)
    return f"{undoes} by {author}, whose /log shows which."


@case_of(render_event)
def show_secret_in_the_way(event: actions.SecretInTheWay, view: RenderContext) -> Message:
    return Message(
        "Nothing was undone: a rival's secret builds on that entry, and has to go first."
        " If you undo it, the table is told whose it was.",
        [Button("Undo the secret", actions.Undo(key=event.key), Style.DANGER)],
    )


@case_of(render_event)
def show_rolled_before(event: RolledBefore, view: RenderContext) -> str:
    shown = event.rolls[:MOST_LINES] if view.live else event.rolls
    dice, left = dice_line(shown).removeprefix(small("")), len(event.rolls) - len(shown)
    more = f" · {left} more in /log" if left else ""
    return small(f"Before {actions.entry_name(event.number)} was undone: {dice}{more}")


def entry_text(ctx: CampaignContext, entry: Entry) -> str:
    title = "Secret" if entry.number is None else f"Entry {entry.number}"
    heading = f"**{title}** · <t:{entry.at}:R>" + (" · **undone**" if entry.undone else "")
    return lines(heading, rendering.render_entry(ctx, entry.events, entry.member, entry.seq))


class ShowLog(Page, tag="ShowLog"):
    """Show a page of the log. Paging counts only entries that the reader may see, so it reveals no secret."""

    up_to: int | None = None
    skip: int = 0
    # A battle that autopilot settled is one entry, and runs to many messages.
    part: int = 0
    # Whether to start with the entry `up_to` by itself.
    alone: bool = False

    async def open(self, ctx: CampaignContext, history: History) -> Message:
        entries = await history.page(ctx.viewer, skip=max(0, self.skip), size=PAGE + 1, up_to=self.up_to)
        if not entries:
            raise Refusal(f"There is no such entry. The log runs from 1 to {ctx.campaign.public_entries}.")
        events = sum(len(each.events) for each in entries)
        return await in_thread_if(events > MANY_EVENTS, self._page, ctx, entries)

    def _page(self, ctx: CampaignContext, entries: list[Entry]) -> Message:
        shown: list[str] = []
        for entry in entries[: 1 if self.alone else PAGE]:
            text = entry_text(ctx, entry)
            if shown and size("\n\n".join([text, *shown])) > ROOM:
                break
            shown.insert(0, text)
        has_older = len(entries) > len(shown)
        older = [Button("Older", ShowLog(self.up_to, self.skip + len(shown)))] if has_older else []
        newest = [Button("Newest", ShowLog())] if self.skip or self.up_to else []
        pieces = split("\n\n".join(shown), ROOM)
        page = paginate(pieces, self.part, lambda to: ShowLog(self.up_to, self.skip, to, self.alone), size=1)
        return Message(lines(page.items, page.footer), page.buttons + older + newest)


def dice_button(ctx: CampaignContext) -> Button:
    """Return a button that shows the entry now being made in full, with every die."""
    return Button("Dice", ShowLog(ctx.campaign.public_entries + 1, alone=True))


class PreviewUndo(Page, tag="PreviewUndo"):
    """Show what an undo would take back: by default the latest entry of this fight, or of the campaign.

    It reads the same whether or not there are entries that the GM may not see.
    """

    number: int | None = None

    async def open(self, ctx: CampaignContext, history: History) -> Message:
        ctx.require_gm()
        entry, patch = await actions.undoable(history, await self._seq(ctx, history))
        heading = "This will be undone:"
        while later := await actions.newest_known(ctx, history, await dependents.of(ctx, history, patch)):
            heading = "A later entry builds on that one, and has to be undone first:"
            entry, patch = await actions.undoable(history, later.seq)
        text = await in_thread_if(len(entry.events) > MANY_EVENTS, entry_text, ctx, entry)
        start, *rest = split(text, ROOM - 100)
        more = small("The rest of it is in /log.") if rest else ""
        return Message(
            lines(heading, start, more), [Button("Undo it", actions.Undo(key=entry.key), Style.DANGER)]
        )

    async def _seq(self, ctx: CampaignContext, history: History) -> int | None:
        if self.number is not None:
            entry = await history.entry(number=self.number)
            return entry.seq if entry else None
        scene, _, id = ctx.lane.partition(":")
        if scene in FIGHTS:
            here = await raw_history.undoable_in(history.connection, ctx.campaign.id, int(id), ctx.lane)
            if entry := await actions.newest_known(ctx, history, here):
                return entry.seq
        patch = await history.latest_patch((EVERYTHING,), ctx.viewer)
        if patch is None:
            raise Refusal("There is nothing to undo.")
        return patch.seq


@case_of(render_reply)
def reply_to_undo(action: actions.Undo, ctx: CampaignContext) -> Message | None:
    return Message("Undone.", [Button("Undo another", PreviewUndo())]) if ctx.undoes else None
