"""/field"""

import discord
from discord import app_commands

from bot.delivery.interactions import respond
from bot.games.underhive.battles.drafts import importing, panels
from bot.games.underhive.battles.drafts.actions import ImportField
from bot.games.underhive.battles.field import actions, pages
from bot.games.underhive.battles.field.options import Corner, FarCorner, FreeSquare, OwnField
from bot.games.underhive.battles.options import Target
from bot.ui.options import Interaction, choices, download
from rules import names
from rules.underhive.battle.field.layout import TILES

field = app_commands.Group(name="field", description="The map of a Necromunda battle", guild_only=True)


@field.command(description="See the field in private, with your own hidden fighters")
async def show(interaction: Interaction) -> None:
    await respond(interaction, pages.ShowField())


@field.command(description="Change where a fighter starts. A GM can put anyone anywhere")
@app_commands.describe(fighter="The fighter to place", square="Where, such as F7")
async def place(interaction: Interaction, fighter: Target, square: FreeSquare) -> None:
    await respond(interaction, actions.PlaceFighter(fighter, square))


@field.command(description="GM: change a square, or a rectangle of them")
@app_commands.describe(
    what="What stands there", square="Where, such as F7", to="The opposite corner of a rectangle"
)
@choices(what={tile.name: tile.name for tile in TILES.values()})
async def build(interaction: Interaction, what: str, square: Corner, to: FarCorner | None = None) -> None:
    await respond(interaction, actions.BuildOnField(what, square, to))


@field.command(name="import", description="GM: make a private draft of a field from your own map")
@app_commands.describe(
    file="A Universal VTT file, a picture or a text grid (a form to paste a grid opens, if left out)",
    name="What to call it (the file's name, if left out)",
    size="For a picture: its squares across and down, such as 24x30",
)
async def import_map(
    interaction: Interaction, file: discord.Attachment | None = None, name: str = "", size: str = ""
) -> None:
    async def fetch(file: discord.Attachment) -> ImportField:
        return ImportField(file.filename, await download(file, importing.MOST_BYTES), name, size)

    await respond(interaction, fetch(file) if file else panels.AskGrid(name[: names.LONGEST]))


@field.command(description="GM: draft, change, save or delete the campaign's own fields, in private")
@app_commands.describe(name="Which field (all are listed, if left out)")
async def edit(interaction: Interaction, name: OwnField | None = None) -> None:
    await respond(interaction, panels.ShowOwnFields(name))
