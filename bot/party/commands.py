"""The subcommands that each of the four games has: `sheet`, `party` and, for three of them, `fight`."""

import discord
from discord import app_commands

from bot.delivery.interactions import respond
from bot.party import actions, fight_views, sheet_views
from bot.party.options import Anyone, Hours, Played, Several, Words, describe
from bot.ui.options import Interaction


def game_group(name: str, system: str, description: str) -> app_commands.Group:
    game = app_commands.Group(name=name, description=description, guild_only=True)
    party = app_commands.Group(name="party", description="Characters and NPCs", parent=game)

    @game.command(description="See a sheet")
    @describe()
    async def sheet(interaction: Interaction, character: Anyone | None = None) -> None:
        await respond(interaction, sheet_views.ShowSheet(system, character))

    @party.command(name="list", description="See everyone")
    async def everyone(interaction: Interaction) -> None:
        await respond(interaction, sheet_views.ShowSheets(system))

    @party.command(description="Give a new name")
    @describe()
    async def rename(interaction: Interaction, name: str, character: Played | None = None) -> None:
        await respond(interaction, actions.RenameSheet(system, character, name))

    @party.command(description="Write the note on a sheet")
    @describe(text="The note (none clears it)")
    async def note(interaction: Interaction, text: str = "", character: Played | None = None) -> None:
        await respond(interaction, actions.NoteOnSheet(system, character, text))

    @party.command(description="GM: say who plays a character")
    @describe(character="The character to hand over", player="The player (none makes an NPC)")
    async def assign(
        interaction: Interaction, character: Anyone, player: discord.Member | None = None
    ) -> None:
        await respond(interaction, actions.AssignSheet(system, character, player.id if player else None))

    @party.command(description="GM: open an NPC's sheet to all")
    @describe(character="The NPC whose sheet is opened")
    async def reveal(interaction: Interaction, character: Anyone) -> None:
        await respond(interaction, actions.RevealSheet(system, character))

    @party.command(description="Take someone out of the story")
    @describe(character="The character who leaves")
    async def retire(interaction: Interaction, character: Played) -> None:
        await respond(interaction, actions.RetireSheet(system, character))

    return game


def add_fights(game: app_commands.Group, system: str) -> None:
    fight = app_commands.Group(name="fight", description="Turn order", parent=game)

    @fight.command(description="GM: start a fight")
    @describe(
        foes="Names, with commas (all the NPCs)",
        party="The other side (all the players)",
        ambush="The foes go first",
    )
    async def start(
        interaction: Interaction,
        foes: Several | None = None,
        party: Several | None = None,
        ambush: bool = False,
        hours: Hours = 48,
    ) -> None:
        await respond(interaction, actions.StartEncounter(system, foes or "", party or "", ambush, hours))

    @fight.command(description="Join a fight")
    @describe(ally="On whose side")
    async def join(interaction: Interaction, ally: Anyone, character: Played | None = None) -> None:
        await respond(interaction, actions.JoinEncounter(system, character, ally))

    @fight.command(description="Flee or surrender, at any time")
    @describe()
    async def leave(interaction: Interaction, character: Played | None = None) -> None:
        await respond(interaction, actions.LeaveEncounter(system, character))

    @fight.command(name="pass", description="Use the turn on something else")
    @describe(doing="What the turn is used for")
    async def pass_turn(interaction: Interaction, doing: Words = "", character: Played | None = None) -> None:
        await respond(interaction, actions.PassTurn(system, character, doing=doing))

    @fight.command(description="See how the fight stands")
    @describe(character="Anyone in it")
    async def status(interaction: Interaction, character: Anyone | None = None) -> None:
        await respond(interaction, fight_views.ShowEncounter(system, character))

    @fight.command(description="GM: end the fight")
    @describe(character="Anyone in it")
    async def end(interaction: Interaction, character: Anyone | None = None) -> None:
        await respond(interaction, actions.EndEncounter(system, character))
