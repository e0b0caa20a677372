"""/quickstart"""

from discord import app_commands

from bot.delivery.interactions import respond
from bot.features.campaigns.commands import PlayChannel, describe, new_campaign
from bot.features.story.commands import quickstart
from bot.games.underhive.guide import actions
from bot.games.underhive.options import HouseName
from bot.games.underhive.sector.bots.actions import BeginSoloCampaign
from bot.ui.options import Interaction
from rules.underhive.sector.bot_records import Level
from rules.underhive.sector.bots.joining import MOST_BOTS
from rules.underhive.sector.seasons.renewal import USUAL_TURNS


@quickstart.command(name="campaign", description="Start a ready Necromunda campaign here, with you as its GM")
@describe(
    name="What it is called (Dust Falls, if left out)",
    bots="Start at once, with a gang for you and this many rivals that play themselves",
    turns=f"How many turns the season has, or 0 for no end ({USUAL_TURNS}, if left out)",
    level="How well the bots play (normal, if left out)",
)
async def ready_campaign(
    interaction: Interaction,
    name: str = "",
    bots: app_commands.Range[int, 0, MOST_BOTS] = 0,
    turns: app_commands.Range[int, 0, 100] | None = None,
    level: Level = "normal",
    channel: PlayChannel = None,
) -> None:
    row, home = await new_campaign(interaction, name, "underhive", channel, "Dust Falls")
    begin = BeginSoloCampaign(home, turns, bots, level) if bots else actions.BeginReadyCampaign(home, turns)
    await respond(interaction, begin, founding=row)


@quickstart.command(name="gang", description="Take a gang of nine, hired and armed, that can fight at once")
@app_commands.describe(
    name="What the gang is called (one is chosen, if left out)", house="Its house (a free one, if left out)"
)
async def ready_gang(
    interaction: Interaction, name: str | None = None, house: HouseName | None = None
) -> None:
    await respond(interaction, actions.TakeReadyGang(name, house))
