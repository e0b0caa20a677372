"""/roster"""

import discord
from discord import app_commands

from bot.delivery.interactions import respond
from bot.games.underhive.options import GangName, HouseName, describe
from bot.games.underhive.rosters import actions, sheets, views
from bot.runtime.threads import in_thread
from bot.ui.options import Interaction, download

group = app_commands.Group(
    name="roster", description="Gangs from and to spreadsheets and paper", guild_only=True
)


@group.command(name="import", description="Bring in a gang from a spreadsheet. It shows you a preview first")
@describe(
    file="A .csv or .xlsx file with headings such as Name and Class, or a .json from YakTribe",
    name="What the gang is called (as in the sheet or the file's name, if left out)",
    house="Its house (as in the sheet, or else Esher)",
    player="GM: who is to run the gang (it is one of NPCs, if left out)",
    sheet="For a workbook with several rosters: the name on the tab to read",
)
async def import_roster(
    interaction: Interaction,
    file: discord.Attachment,
    name: str | None = None,
    house: HouseName | None = None,
    player: discord.Member | None = None,
    sheet: str | None = None,
) -> None:
    async def fetch() -> actions.ReadRoster:
        book = await in_thread(sheets.read, await download(file, sheets.LARGEST), sheet)
        user = player.id if player else None
        return actions.ReadRoster(book.rows, file.filename, name, house, user, book.others, book.marks)

    await respond(interaction, fetch())


@group.command(description="Get a gang's roster as a CSV file, for a spreadsheet")
@describe(gang="Any gang (your own, if left out)")
async def export(interaction: Interaction, gang: GangName | None = None) -> None:
    await respond(interaction, views.ExportRoster(gang, printable=False))


@group.command(name="print", description="Get a gang's roster as a page to print, with the models' pictures")
@describe(gang="Any gang (your own, if left out)")
async def print_roster(interaction: Interaction, gang: GangName | None = None) -> None:
    await respond(interaction, views.ExportRoster(gang, printable=True))
