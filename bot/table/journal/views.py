"""The log, and what an undo would take back."""

from bot.store.history import Entry, History
from bot.store.patches import EVERYTHING
from bot.store.repeats import RolledBefore
from bot.store.visit import Visit
from bot.table.journal import actions, dependents
from bot.threads import in_thread_if
from bot.ui import telling
from bot.ui.messages import MESSAGE_LIMIT, Button, Message, Page, Style, leaf, lines
from bot.ui.telling import Voice, reply, tell
from bot.ui.text import size, small, split
from rules.errors import Refusal

PAGE = 8
# More than this are worded off the event loop.
MANY_EVENTS = 100
FIGHTS = ("battle", "fray")
ROOM = MESSAGE_LIMIT - 100


@tell.register
def _(event: actions.Undone, voice: Voice) -> str:
    undoes = f"{voice.author} undoes {actions.entry_name(event.number)}"
    if event.author is None:
        return f"{undoes}. It stays in the log, with its dice."
    author = voice.call(event.author) if voice.live else voice.member(event.author)
    return f"{undoes} by {author}, whose /log shows which."


@tell.register
def _(event: actions.SecretInTheWay, voice: Voice) -> Message:
    return Message(
        "Nothing was undone: a rival's secret builds on that entry, and has to go first."
        " If you undo it, the table is told whose it was.",
        [Button("Undo the secret", actions.Undo(key=event.key), Style.DANGER)],
    )


@tell.register
def _(event: RolledBefore, voice: Voice) -> str:
    dice = telling.dice_line(event.rolls).removeprefix(small(""))
    return small(f"Before {actions.entry_name(event.number)} was undone: {dice}")


def entry_text(visit: Visit, entry: Entry) -> str:
    title = "Secret" if entry.number is None else f"Entry {entry.number}"
    heading = f"**{title}** · <t:{entry.at}:R>" + " · **undone**" * entry.undone
    return lines(heading, telling.recount(visit, entry.told, entry.member, entry.seq))


class ShowLog(Page):
    """Pages are counted in the entries that the reader may see, so they give no secret one away."""

    up_to: int | None = None
    skip: int = 0
    # A battle that autopilot settled is one entry, and runs to many messages.
    part: int = 0

    async def open(self, visit: Visit, history: History) -> Message:
        entries = await history.page(visit.viewer, skip=max(0, self.skip), size=PAGE + 1, up_to=self.up_to)
        if not entries:
            raise Refusal(f"There is no such entry. The log runs from 1 to {visit.campaign.public_entries}.")
        return await in_thread_if(
            sum(len(each.told) for each in entries) > MANY_EVENTS, self._page, visit, entries
        )

    def _page(self, visit: Visit, entries: list[Entry]) -> Message:
        shown: list[str] = []
        for entry in entries[:PAGE]:
            text = entry_text(visit, entry)
            if shown and size("\n\n".join([text, *shown])) > ROOM:
                break
            shown.insert(0, text)
        older = [Button("Older", ShowLog(self.up_to, self.skip + len(shown)))] * (len(entries) > len(shown))
        newest = [Button("Newest", ShowLog())] * bool(self.skip or self.up_to)
        pieces = split("\n\n".join(shown), ROOM)
        page = leaf(pieces, self.part, lambda to: ShowLog(self.up_to, self.skip, to), size=1)
        return Message(lines(page.items, page.footer), page.buttons + older + newest)


class PreviewUndo(Page):
    """With no number, it offers the latest entry of the fight in this thread, or else of the campaign.

    It reads the same whether or not there are entries that the GM may not see.
    """

    number: int | None = None

    async def open(self, visit: Visit, history: History) -> Message:
        visit.require_gm()
        entry, patch = await actions.undoable(history, await self._seq(visit, history))
        heading = "This will be undone:"
        while later := await actions.newest_known(visit, history, await dependents.of(visit, history, patch)):
            heading = "A later entry builds on that one, and has to be undone first:"
            entry, patch = await actions.undoable(history, later.seq)
        text = await in_thread_if(len(entry.told) > MANY_EVENTS, entry_text, visit, entry)
        start, *rest = split(text, ROOM - 100)
        more = small("The rest of it is in /log.") * bool(rest)
        return Message(
            lines(heading, start, more), [Button("Undo it", actions.Undo(key=entry.key), Style.DANGER)]
        )

    async def _seq(self, visit: Visit, history: History) -> int | None:
        if self.number is not None:
            entry = await history.entry(number=self.number)
            return entry.seq if entry else None
        scene, _, id = visit.lane.partition(":")
        here = await actions.undoable_in_fight(visit, history, int(id)) if scene in FIGHTS else []
        if entry := await actions.newest_known(visit, history, here):
            return entry.seq
        patch = await history.latest_patch((EVERYTHING,), visit.viewer)
        if patch is None:
            raise Refusal("There is nothing to undo.")
        return patch.seq


@reply.register
def _(action: actions.Undo, visit: Visit) -> Message | None:
    return Message("Undone.", [Button("Undo another", PreviewUndo())]) if visit.undoes else None
