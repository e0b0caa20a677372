"""/ask"""

from discord import app_commands
from discord.app_commands import Range

from bot.delivery.desk import respond
from bot.ui.options import Interaction
from bot.underhive.options import GangName, describe
from bot.underhive.sector.mail import actions, panels


@app_commands.command(
    description="Ask the GM something in private, three times a turn, or read your gang's news"
)
@app_commands.guild_only
@describe(question="What to ask (you see your briefings and answers, if left out)")
async def ask(
    interaction: Interaction, question: Range[str, None, 500] | None = None, gang: GangName | None = None
) -> None:
    await respond(interaction, actions.AskTheGm(question, gang) if question else panels.ShowMail(gang))
