"""/say and /portrait"""

import discord
from discord import app_commands

from bot.delivery.interactions import respond
from bot.features.registry import game_of
from bot.features.speech import actions, pictures, views
from bot.ui.options import Autocomplete, Interaction, download

Speaker = app_commands.Transform[str, Autocomplete(lambda ctx, _: game_of(ctx).speakers.names(ctx))]
Speech = app_commands.Range[str, None, 1000]

SAY = "A line of speech to go with it"
WHO = "Which of your characters, if it isn't plain"


@app_commands.command(description="Speak in character")
@app_commands.guild_only
@app_commands.describe(words="What is said (a form for longer prose opens, if left out)", character=WHO)
async def say(
    interaction: Interaction, words: Speech | None = None, character: Speaker | None = None
) -> None:
    await respond(interaction, actions.Say(character, words) if words else views.AskForProse(character))


@app_commands.command(description="Give a character a picture, for the sheet and for speech")
@app_commands.guild_only
@app_commands.describe(
    picture="A photo of the model, or a portrait (leave it out to remove one)", character=WHO
)
async def portrait(
    interaction: Interaction, picture: discord.Attachment | None = None, character: Speaker | None = None
) -> None:
    async def fetch() -> actions.SetPortrait:
        data = await download(picture, pictures.MOST_BYTES) if picture else None
        return actions.SetPortrait(character, data)

    await respond(interaction, fetch())
