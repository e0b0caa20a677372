"""/trade and /deal"""

from discord import app_commands

from bot.delivery.interactions import respond
from bot.games.underhive.options import Captive, Credits, GangName, StashItem, describe
from bot.games.underhive.sector.trade import actions, panels
from bot.ui.options import Interaction

deal = app_commands.Group(name="deal", description="Business with another gang", guild_only=True)


@app_commands.command(description="Visit the trading post: rare offers, the surgeon, captives and pardons")
@app_commands.guild_only
@describe()
async def trade(interaction: Interaction, gang: GangName | None = None) -> None:
    await respond(interaction, panels.ShowTrade(gang))


@deal.command(description="Give another gang credits, or an item from the stash")
@describe(to="Who gets it", credits="How many credits", item="What from the stash")
async def gift(
    interaction: Interaction,
    to: GangName,
    credits: Credits = 0,
    item: StashItem | None = None,
    gang: GangName | None = None,
) -> None:
    await respond(interaction, actions.Gift(to, credits, item, gang))


@deal.command(description="Offer or demand a ransom for a captive")
@describe(captive="Who would go free", credits="What the captive's gang would pay")
async def ransom(
    interaction: Interaction, captive: Captive, credits: Credits, gang: GangName | None = None
) -> None:
    await respond(interaction, actions.NameTerms(captive, credits, None, gang))


@deal.command(description="Offer to exchange captives")
@describe(
    ours="Your fighter, whom they hold",
    theirs="Their fighter, whom you hold",
    credits="What you would pay on top",
)
async def exchange(
    interaction: Interaction,
    ours: Captive,
    theirs: Captive,
    credits: Credits = 0,
    gang: GangName | None = None,
) -> None:
    await respond(interaction, actions.NameTerms(ours, credits, theirs, gang))
