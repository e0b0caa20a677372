"""/whisper"""

from discord import app_commands
from discord.app_commands import Transform

from bot.delivery.interactions import respond
from bot.features.cast_options import Playable, everyone
from bot.features.whispers import actions
from bot.ui.options import Autocomplete, Interaction

Listener = Transform[str, Autocomplete(lambda ctx, filled: [actions.THE_GM, *everyone(ctx, filled)])]


@app_commands.command(description="Say something to one character or the GM, unseen by the table")
@app_commands.guild_only
@app_commands.describe(
    to="A character, or GM", words="What is said", character="Who says it (you, if left out)"
)
async def whisper(
    interaction: Interaction, to: Listener, words: str, character: Playable | None = None
) -> None:
    await respond(interaction, actions.SendWhisper(to, character, words))
