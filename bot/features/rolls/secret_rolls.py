"""Players' secret rolls, which stay on the GM's to-do list until she has read them."""

from collections.abc import Iterator

from bot.core.dispatch import case_of
from bot.core.requests import Action
from bot.features.guides import TodoItem
from bot.features.journal.views import entry_text
from bot.features.rolls.actions import UnreadRoll
from bot.store.context import CampaignContext
from bot.store.history import History
from bot.ui.messages import Button, Message, Page, Style, lines
from bot.ui.rendering import RenderContext, mention_of, render_event
from bot.ui.text import count, listing
from rules.errors import Refusal
from rules.play import Event

SHOWN = 5


class SecretRollsRead(Event, tag="SecretRollsRead"):
    rolls: int


@case_of(render_event)
def show_secret_rolls_read(event: SecretRollsRead, view: RenderContext) -> str:
    return f"{view.author} has read {count(event.rolls, 'secret roll')}."


def _readable(ctx: CampaignContext) -> list[UnreadRoll]:
    viewer = ctx.viewer
    return [each for each in ctx.all(UnreadRoll) if viewer.all_seeing or each.playing_gm in viewer.keys]


def todo_items(ctx: CampaignContext) -> Iterator[TodoItem]:
    if unread := _readable(ctx):
        who = listing(mention_of(ctx, id) for id in dict.fromkeys(each.member for each in unread))
        yield TodoItem(
            f"Read {count(len(unread), 'secret roll')} by {who}.", Button("Read", ShowSecretRolls())
        )


def _unread(ctx: CampaignContext) -> list[UnreadRoll]:
    if unread := _readable(ctx):
        return unread
    if not ctx.viewer.all_seeing:
        raise Refusal("Only a GM who doesn't play can read others' secret rolls.")
    raise Refusal("No secret roll is waiting to be read. /log has the old ones.")


class ShowSecretRolls(Page, tag="ShowSecretRolls"):
    async def open(self, ctx: CampaignContext, history: History) -> Message:
        shown = _unread(ctx)[:SHOWN]
        entries = [await history.entry(seq=each.seq) for each in shown]
        text = lines("### Secret rolls", (entry_text(ctx, each) for each in entries if each))
        return Message(text, [Button("Mark as read", MarkRollsRead(shown[-1].id), Style.MAIN)])


class MarkRollsRead(Action, tag="MarkRollsRead"):
    up_to: int

    def run(self, ctx: CampaignContext) -> None:
        if not (read := [each for each in _unread(ctx) if each.id <= self.up_to]):
            raise Refusal("Those are marked already.")
        for each in read:
            ctx.drop(each)
        with ctx.privately(ctx.me.id):
            ctx.emit(SecretRollsRead(len(read)))
