"""/ask"""

from discord import app_commands
from discord.app_commands import Range

from bot.delivery.interactions import respond
from bot.features.whispers.actions import Ask
from bot.games.underhive.options import GangName, describe
from bot.games.underhive.sector.mail import actions, panels
from bot.ui.options import Interaction


@app_commands.command(
    description="Ask the GM something in private (three times a campaign turn), or read your gang's news"
)
@app_commands.guild_only
@describe(question="What to ask (you see your briefings and answers, if left out)")
async def ask(
    interaction: Interaction, question: Range[str, None, 500] | None = None, gang: GangName | None = None
) -> None:
    await respond(
        interaction, Ask(question, actions.AskTheGm(question, gang)) if question else panels.ShowMail(gang)
    )
