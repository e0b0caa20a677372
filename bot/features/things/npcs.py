"""/npc: a library of NPCs to copy, some from the game and some that the GM has saved."""

from discord import app_commands
from pydantic_core import to_json

from bot.core.requests import SlashOnlyAction
from bot.delivery.interactions import respond
from bot.features.cast_options import UNSEEN, Anyone
from bot.features.registry import cast_of
from bot.features.things import common
from bot.features.unseen import actions as unseen_npcs
from bot.store.context import CampaignContext
from bot.ui.matching import match_text
from bot.ui.messages import Message, Page, Select, lines, paginate
from bot.ui.options import Autocomplete, Interaction
from bot.ui.text import escape, small
from rules import names
from rules.errors import Refusal
from rules.references import SafeText, name_of, player_of
from rules.things.records import Thing

MOST_AT_ONCE = 20
ROWS = 15


class SavedNpc(Thing, tag="SavedNpc"):
    """An NPC in the GM's library. `kind`, `state` and `team` are as in `UnseenNpc`."""

    kind: SafeText
    state: SafeText
    team: SafeText


def library(ctx: CampaignContext) -> list[str]:
    if not ctx.is_gm:
        return []
    saved = (each.name for each in common.visible(ctx, SavedNpc))
    return list(dict.fromkeys((*saved, *cast_of(ctx).stock_npcs(ctx))))


class AddFromLibrary(SlashOnlyAction, tag="AddFromLibrary"):
    name: str
    count: int
    called: str

    def run(self, ctx: CampaignContext) -> None:
        ctx.require_gm()
        if not (known := library(ctx)):
            raise Refusal("The library is empty. Make an NPC, and keep a copy with /npc save.")
        plurals = {names.fold(f"{each}s"): each for each in known} | {names.fold(it): it for it in known}
        name = plurals.get(names.fold(self.name)) or match_text(self.name, known, "NPC in the library")
        called = names.new_name(self.called) if self.called else ""
        if saved := common.named(common.visible(ctx, SavedNpc), name):
            copy = unseen_npcs.UnseenNpc(0, saved.author, called or name, saved.kind, saved.state, saved.team)
            for _ in range(self.count):
                unseen_npcs.enter(ctx, copy)
        else:
            add = cast_of(ctx).stock_npcs(ctx)[name]
            for number in range(self.count):
                add(called, number)


class SaveNpc(SlashOnlyAction, tag="SaveNpc"):
    character: str
    name: str

    def run(self, ctx: CampaignContext) -> None:
        ctx.require_gm()
        cast = cast_of(ctx)
        npc = cast.find(ctx, self.character)
        if player_of(npc) is not None:
            raise Refusal(f"{name_of(npc)} is a player's. Only an NPC can go in the library.")
        if cast.is_fighting(npc):
            raise Refusal(f"{name_of(npc)} is in a fight. Save her before it or after it.")
        name = names.new_name(self.name or name_of(npc))
        old = common.named((each for each in ctx.all(SavedNpc) if common.is_mine(ctx, each)), name)
        kept = npc.stored_tag, to_json(npc).decode(), ctx.named(npc.parent or 0) or ""
        saved = ctx.put(SavedNpc(common.id_for(ctx, SavedNpc, old), ctx.me.id, name, (), *kept))
        common.announce(ctx, saved, "changes the saved NPC" if old else "saves the NPC")


def _stock_rows(ctx: CampaignContext) -> list[str]:
    """Return a line for each ready-made NPC. Variants, such as "Esher Juve" of "Esher", share her line."""
    groups: dict[str, list[str]] = {}
    for name in cast_of(ctx).stock_npcs(ctx):
        if stem := max((each for each in groups if name.startswith(f"{each} ")), key=len, default=None):
            groups[stem].append(name.removeprefix(f"{stem} "))
        else:
            groups[name] = []
    return [" · ".join([f"**{escape(stem)}**", *map(escape, more)]) for stem, more in groups.items()]


class ShowLibrary(Page, tag="ShowLibrary"):
    page: int = 0

    def show(self, ctx: CampaignContext) -> Message:
        ctx.require_gm()
        stock = _stock_rows(ctx)
        every: list[SavedNpc | str] = [*common.visible(ctx, SavedNpc), *stock]
        page = paginate(every, self.page, ShowLibrary, ROWS)
        saved = [each for each in page.items if isinstance(each, SavedNpc)]
        rows = (each if isinstance(each, str) else f"**{escape(each.name)}** (saved)" for each in page.items)
        example = f", by a name such as {escape(list(cast_of(ctx).stock_npcs(ctx))[-1])}" if stock else ""
        hints = f"`/npc add` brings copies in{example}.", "`/npc save` keeps one of your own."
        text = lines("### The library", lines(rows) or "It is empty.", map(small, hints), page.footer)
        return Message(text, [Select("Delete", common.DeleteThing(), common.options(saved)), *page.buttons])


npc = app_commands.Group(name="npc", description="GM: a library of NPCs", guild_only=True)
InLibrary = app_commands.Transform[str, Autocomplete(lambda ctx, filled: library(ctx))]


@npc.command(description="GM: bring NPCs from the library into the story, ready armed")
@app_commands.describe(
    name="An NPC in the library", count="How many (1)", called="What to call them", unseen=UNSEEN
)
async def add(
    interaction: Interaction,
    name: InLibrary,
    count: app_commands.Range[int, 1, MOST_AT_ONCE] = 1,
    called: str = "",
    unseen: bool = False,
) -> None:
    await respond(interaction, unseen_npcs.prepared(AddFromLibrary(name, count, called), unseen))


@npc.command(description="GM: keep a copy of an NPC, as she is now")
@app_commands.describe(character="The NPC to keep a copy of", name="Her name in the library")
async def save(interaction: Interaction, character: Anyone, name: str = "") -> None:
    await respond(interaction, SaveNpc(character, name))


@npc.command(name="list", description="GM: see the library, or delete from it")
async def list_npcs(interaction: Interaction) -> None:
    await respond(interaction, ShowLibrary())
