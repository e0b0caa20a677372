"""/clock"""

from dataclasses import replace

from discord import app_commands

from bot.core.dispatch import case_of
from bot.core.requests import Action, SlashOnlyAction
from bot.delivery.interactions import respond
from bot.features.things import common
from bot.store.context import CampaignContext
from bot.ui.messages import Button, Message, Page, Select, lines, paginate
from bot.ui.options import Interaction
from bot.ui.rendering import RenderContext, render_event
from bot.ui.text import escape, small
from rules import names
from rules.errors import Refusal, Unchanged, require_fresh
from rules.play import Event
from rules.things.records import MOST_SEGMENTS, ProgressClock


class ClockMoved(Event, tag="ProgressClockMoved"):
    """A progress clock was set. The words are its name."""

    in_chronicle = True

    clock: int
    filled: int
    size: int


def _face(name: str, filled: int, size: int) -> str:
    segments = "".join("●" if at < filled else "○" for at in range(min(size, MOST_SEGMENTS)))
    return f"**{name}** {segments} {filled}/{size}"


@case_of(render_event)
def show_clock_moved(event: ClockMoved, view: RenderContext) -> str | Message:
    face = _face(view.words or "A clock", event.filled, event.size)
    if event.filled >= event.size:
        return f"{face}: **it is full.**"
    return Message(face, [Button("Tick", TickClock(event.clock, event.filled))])


def _save(ctx: CampaignContext, clock: ProgressClock, ticks: int) -> None:
    moved = replace(clock, filled=max(0, min(clock.filled + ticks, clock.size)))
    if moved == ctx.find(ProgressClock, clock.id):
        raise Unchanged
    ctx.put(moved)
    with ctx.among(moved.audience):
        ctx.emit(ClockMoved(moved.id, moved.filled, moved.size), words=moved.name)


class SetClock(SlashOnlyAction, tag="SetProgressClock"):
    """Move a clock, by one if nothing else is asked. Only a `size` starts one, so a typo doesn't."""

    name: str
    ticks: int | None
    size: int | None
    secret: bool | None

    def run(self, ctx: CampaignContext) -> None:
        ctx.require_gm()
        if self.size and not common.named(common.visible(ctx, ProgressClock), self.name):
            id = common.id_for(ctx, ProgressClock, None)
            clock = ProgressClock(id, ctx.me.id, names.new_name(self.name), None, self.size)
        else:
            try:
                clock = common.find(ctx, ProgressClock, self.name, "clock")
            except Refusal as refusal:
                raise Refusal(f"{refusal} To start a new clock, give its size.") from refusal
        if self.secret is not None:
            clock = replace(clock, readers=() if self.secret else None)
        usual = 1 if self.size is None and self.secret is None else 0
        _save(ctx, replace(clock, size=self.size or clock.size), usual if self.ticks is None else self.ticks)


class TickClock(Action, tag="TickProgressClock"):
    clock: int
    filled: int

    def run(self, ctx: CampaignContext) -> None:
        ctx.require_gm()
        clock = common.find(ctx, ProgressClock, self.clock, "clock")
        require_fresh(self.filled, clock.filled)
        _save(ctx, clock, 1)


class ShowClocks(Page, tag="ShowProgressClocks"):
    page: int = 0

    def show(self, ctx: CampaignContext) -> Message:
        if not (every := common.visible(ctx, ProgressClock)):
            return Message("There are no clocks. A GM starts one with `/clock name:Alarm size:6`.")
        page = paginate(every, self.page, ShowClocks, 12)
        rows = (
            lines(_face(escape(it.name), it.filled, it.size), None if it.readers is None else small("Secret"))
            for it in page.items
        )
        delete = Select("Delete", common.DeleteThing(), common.options(page.items if ctx.is_gm else ()))
        return Message(lines(rows, page.footer), [delete, *page.buttons])


ClockName = app_commands.Transform[str, common.names_of(ProgressClock)]


@app_commands.command(description="See the progress clocks. A GM can start or move one")
@app_commands.guild_only
@app_commands.describe(
    name="GM: the clock to start or move",
    tick="Segments to fill, or below zero to clear (1)",
    size="Its segments. A new clock needs this",
    secret="Hide it from the players, or show it",
)
async def clock(
    interaction: Interaction,
    name: ClockName | None = None,
    tick: app_commands.Range[int, -20, MOST_SEGMENTS] | None = None,
    size: app_commands.Range[int, 2, MOST_SEGMENTS] | None = None,
    secret: bool | None = None,
) -> None:
    await respond(interaction, SetClock(name, tick, size, secret) if name else ShowClocks())
