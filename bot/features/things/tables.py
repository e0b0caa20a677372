"""/table"""

from discord import app_commands

from bot.core.dispatch import case_of
from bot.core.requests import Action, Ref
from bot.delivery.interactions import respond
from bot.features.rolls.actions import note_for_gm
from bot.features.things import common
from bot.store.context import CampaignContext
from bot.ui.messages import Button, Form, Message, Page, Select, Style, TextField, lines, paginate
from bot.ui.options import Interaction
from bot.ui.rendering import RenderContext, render_event, render_reply
from bot.ui.text import clip, count, escape, small
from rules import names
from rules.dice import roll
from rules.errors import Refusal, keeping
from rules.play import Event
from rules.things import tables
from rules.things.records import RandomTable


class TableRolled(Event, tag="RandomTableRolled"):
    """A random table was rolled on. The words are its name, and on a second line the result."""

    total: int


class SaveTable(Action, tag="SaveTable"):
    """Save a random table: a new one, or in place of the one whose id is `table`."""

    table: int
    secret: bool
    name: str = ""
    rows: str = ""

    def run(self, ctx: CampaignContext) -> None:
        old = common.find(ctx, RandomTable, self.table, "table") if self.table else None
        with keeping(self.rows):
            if old and not common.is_mine(ctx, old):
                raise Refusal(f"Only whoever made {old.name} can change it.")
            name = names.new_name(
                self.name, (it.name for it in common.visible(ctx, RandomTable) if it != old)
            )
            dice, rows = tables.read(self.rows)
            id = common.id_for(ctx, RandomTable, old)
        source = "\n".join(map(names.tidy, self.rows.splitlines()))
        readers = () if self.secret else None
        table = ctx.put(RandomTable(id, ctx.me.id, name, readers, dice, tuple(rows), source))
        common.announce(ctx, table, "changes the table" if old else "makes the table")


@case_of(render_reply)
def reply_to_save_table(action: SaveTable, ctx: CampaignContext) -> Message:
    return ShowTables(ctx.events[-1].words).show(ctx)


class RollTable(Action, tag="RollTable"):
    table: Ref
    secret: bool = False

    def run(self, ctx: CampaignContext) -> None:
        table = common.find(ctx, RandomTable, self.table, "table")
        with ctx.among((ctx.me.id,) if self.secret or table.readers is not None else None):
            total = roll(table.dice, ctx.dice).total
            text = next((row.text for row in table.rows if row.low <= total <= row.high), None)
            if text is None:
                raise Refusal(f"{table.name} has no row for {total}. Edit it from /table list.")
            result = tables.INLINE.sub(lambda found: str(roll(found[1], ctx.dice).total), text)
            ctx.emit(TableRolled(total), words=f"{table.name}\n{result}")
        if self.secret and not ctx.is_gm:
            note_for_gm(ctx, ctx.me.id)


@case_of(render_event)
def show_table_rolled(event: TableRolled, view: RenderContext) -> str:
    name, _, result = view.words.partition("\n")
    # One die by itself is the total, which the text gives.
    view.dice_shown = [each.faces for each in view.recorded.rolls] == [(event.total,)]
    rolls = "rolls" if view.recorded.audience is None else "secretly rolls"
    return f"{view.author} {rolls} {event.total} on {name or 'a table'}: **{result or '(erased)'}**"


class AskForRows(Page, tag="AskForRows"):
    table: Ref
    secret: bool = False

    def show(self, ctx: CampaignContext) -> Form:
        if isinstance(self.table, str):
            name, rows, request = self.table, "", SaveTable(0, self.secret)
        else:
            old = common.find(ctx, RandomTable, self.table, "table")
            name, rows, request = old.name, old.source, SaveTable(old.id, old.readers is not None)
        boxes = [
            TextField("name", "Name", name, required=True, longest=names.LONGEST),
            TextField("rows", "One to a line: 1-3 Rats, 3x Rats or Rats", rows, True, tables.LONGEST),
        ]
        return Form("Random table", request, boxes)


class ShowTables(Page, tag="ShowTables"):
    table: str = ""
    page: int = 0
    picked: tuple[int, ...] = ()

    def show(self, ctx: CampaignContext) -> Message:
        if ref := self.picked[0] if self.picked else self.table:
            return _table_panel(ctx, common.find(ctx, RandomTable, ref, "table"))
        if not (every := common.visible(ctx, RandomTable)):
            return Message("There are no tables yet. Make one with `/table create`.")
        page = paginate(every, self.page, lambda number: ShowTables("", number))
        select = Select("Open a table", ShowTables(), common.options(page.items))
        return Message(lines(f"**{count(len(every), 'table')}**", page.footer), [select, *page.buttons])


def _table_panel(ctx: CampaignContext, table: RandomTable) -> Message:
    buttons = [Button("Roll", RollTable(table.id), Style.MAIN)]
    if common.is_mine(ctx, table):
        buttons.append(Button("Edit", AskForRows(table.id)))
    if common.may_delete(ctx, table):
        buttons.append(Button("Delete", common.DeleteThing(table.id), Style.DANGER))
    secret = None if table.readers is None else small("It is secret, and so are its rolls.")
    heading = f"**{escape(table.name)}** · {escape(clip(table.dice, 20))}"
    return Message(lines(heading, escape(tables.written(table.rows)), secret), buttons)


table = app_commands.Group(name="table", description="Random tables of your own", guild_only=True)
TableName = app_commands.Transform[str, common.names_of(RandomTable)]


@table.command(description="Make a random table")
@app_commands.describe(
    name="What it is called",
    rows="Such as 1-3 Rats; 4-5 Scum; 6 Nothing (a form to paste into opens, if left out)",
    secret="Keep it and its rolls to you and the GM",
)
async def create(interaction: Interaction, name: str, rows: str = "", secret: bool = False) -> None:
    await respond(interaction, SaveTable(0, secret, name, rows) if rows else AskForRows(name, secret))


@table.command(name="roll", description="Roll on a table")
@app_commands.describe(name="Which table", secret="Show it only to you and the GM")
async def roll_table(interaction: Interaction, name: TableName, secret: bool = False) -> None:
    await respond(interaction, RollTable(name, secret))


@table.command(name="list", description="Read, edit or delete tables")
async def list_tables(interaction: Interaction) -> None:
    await respond(interaction, ShowTables())
