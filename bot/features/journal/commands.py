"""/log and /gm undo"""

from discord import app_commands

from bot.delivery.interactions import respond
from bot.features.journal import views
from bot.ui.options import Interaction, gm

Number = app_commands.Range[int, 1, 10**9]


@app_commands.command(description="Read what has happened, with every die")
@app_commands.describe(entry="Read back from this entry, instead of the latest")
async def log(interaction: Interaction, entry: Number | None = None) -> None:
    await respond(interaction, views.ShowLog(entry))


@gm.command(description="Take back a slip. It shows you the entry first")
@app_commands.describe(entry="The number at the end of its post (the latest, if left out)")
async def undo(interaction: Interaction, entry: Number | None = None) -> None:
    await respond(interaction, views.PreviewUndo(entry))
