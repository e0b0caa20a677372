"""/gang bot"""

from discord.app_commands import Range

from bot.delivery.interactions import respond
from bot.games.underhive.gangs.commands import group
from bot.games.underhive.options import GangName, HouseName, describe
from bot.games.underhive.sector.bots import actions
from bot.ui.options import Interaction
from rules.underhive.sector.bot_records import Level, Temperament
from rules.underhive.sector.bots.joining import MOST_BOTS


@group.command(name="bot", description="Add gangs that play themselves, or hand a gang to a bot")
@describe(
    count="GM: how many new bot gangs (one, if left out)",
    level="How well it plays (normal, if left out)",
    temperament="What it cares about (rolled, if left out)",
    house="A new gang's house (a free one, if left out)",
    gang="Hand this gang to a bot, instead of adding new ones",
)
async def add_bot(
    interaction: Interaction,
    count: Range[int, 1, MOST_BOTS] = 1,
    level: Level = "normal",
    temperament: Temperament | None = None,
    house: HouseName | None = None,
    gang: GangName | None = None,
) -> None:
    if gang:
        await respond(interaction, actions.HandToBot(gang, level, temperament))
    else:
        await respond(interaction, actions.AddBots(count, level, temperament, house))
