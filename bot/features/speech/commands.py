"""/say, /narrate, /portrait, and the menus of a message."""

import discord
from discord import app_commands

from bot.delivery.interactions import respond
from bot.features.registry import cast_of
from bot.features.speech import actions, pictures, prose, revising, revision_views, speakers, views
from bot.ui.options import Autocomplete, Interaction, download

Character = app_commands.Transform[str, Autocomplete(lambda ctx, _: cast_of(ctx).speaker_names(ctx))]
Speaker = app_commands.Transform[str, Autocomplete(lambda ctx, _: speakers.suggestions(ctx))]
Speech = app_commands.Range[str, None, 1000]
Prose = app_commands.Range[str, None, prose.LONGEST]

SAY = "A line of speech to go with it"
WHO = "Which of your characters, if it isn't plain"
WORDS = "Markdown works, and [[2d6]] rolls (a form for paragraphs opens, if left out)"


@app_commands.command(description="Post as your character")
@app_commands.guild_only
@app_commands.describe(words=WORDS, character="Who (as last time here, if left out). A GM may type any name")
async def say(interaction: Interaction, words: Prose | None = None, character: Speaker | None = None) -> None:
    await respond(interaction, actions.Say(character, words) if words else views.AskForProse(character))


@app_commands.command(description="GM: post as the narrator")
@app_commands.guild_only
@app_commands.describe(words=WORDS)
async def narrate(interaction: Interaction, words: Prose | None = None) -> None:
    await respond(interaction, actions.Narrate(words) if words else views.AskForNarration())


@app_commands.command(description="Give a character a picture, for the sheet and for speech")
@app_commands.guild_only
@app_commands.describe(
    picture="A photo of the model, or a portrait (leave it out to remove one)", character=WHO
)
async def portrait(
    interaction: Interaction, picture: discord.Attachment | None = None, character: Character | None = None
) -> None:
    async def fetch() -> actions.SetPortrait:
        data = await download(picture, pictures.MOST_BYTES) if picture else None
        return actions.SetPortrait(character, data)

    await respond(interaction, fetch())


@app_commands.context_menu(name="Edit or retract")
@app_commands.guild_only
async def edit_or_retract(interaction: Interaction, message: discord.Message) -> None:
    await respond(interaction, revision_views.AboutSpeech(str(message.id), own=True))


@app_commands.context_menu(name="Who wrote this")
@app_commands.guild_only
async def who_wrote(interaction: Interaction, message: discord.Message) -> None:
    await respond(interaction, revision_views.AboutSpeech(str(message.id)))


@app_commands.context_menu(name="Add to chronicle")
@app_commands.guild_only
async def add_to_chronicle(interaction: Interaction, message: discord.Message) -> None:
    sent = int(message.created_at.timestamp())
    await respond(
        interaction, revising.KeepMessage(str(message.id), message.author.id, message.content, sent)
    )
