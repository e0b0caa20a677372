"""The option that lets a GM name one of her campaigns from anywhere in its server."""

from discord import app_commands

from bot.store import overview
from bot.ui.matching import best, match
from bot.ui.messages import SELECT_LIMIT
from bot.ui.options import Interaction
from rules.value import Value

CAMPAIGN_NAME = "Another campaign that you run in this server, such as one that has ended"


class _NamedCampaign(Value):
    id: int
    name: str


async def _run_by(interaction: Interaction) -> list[_NamedCampaign]:
    """Return the caller's campaigns in this server. An ended one may share its name, so it has a number."""
    rows = await overview.run_by(interaction.client.store.direct, interaction.guild_id, interaction.user.id)
    return [_NamedCampaign(id, f"{name} (ended, {id})" if ended else name) for id, name, ended in rows]


async def run_by_caller(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    known = [each.name for each in await _run_by(interaction)]
    return [app_commands.Choice(name=name, value=name) for name in best(typed, known, SELECT_LIMIT)]


async def campaign_named(interaction: Interaction, name: str | None) -> int | None:
    return match(name, await _run_by(interaction), "campaign of yours").id if name else None
