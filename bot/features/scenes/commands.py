"""/scene"""

from discord import app_commands
from discord.app_commands import Range

from bot.delivery.interactions import respond
from bot.features.cast_options import Several
from bot.features.scenes import actions, views
from bot.ui.options import Interaction
from rules.errors import Refusal
from rules.scenes import LONGEST_INTERVAL


@app_commands.command(description="See who a scene waits for. A GM gives a name to open one")
@app_commands.guild_only
@app_commands.describe(
    name="GM: the title of a new scene, which ends the one that you type it in",
    cast="Who is in it, with commas (every player's character, if left out)",
    hours="How long a player has for each post (24)",
)
async def scene(
    interaction: Interaction,
    name: str | None = None,
    cast: Several = "",
    hours: Range[int, 1, LONGEST_INTERVAL] | None = None,
) -> None:
    if name is None and (cast or hours):
        raise Refusal("A new scene needs a name. To change this one, use /scene and press Cast and pace.")
    opening = actions.OpenScene(name, cast, str(hours or "")) if name else None
    await respond(interaction, opening or views.ShowScene())
