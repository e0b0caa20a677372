"""The option that lets a GM name one of her campaigns from anywhere in its server."""

from discord import app_commands

from bot.store import overview
from bot.ui.matching import best, match_text
from bot.ui.messages import SELECT_LIMIT
from bot.ui.options import Interaction

CAMPAIGN_NAME = "Another campaign that you run in this server, such as one that has ended"


def suggestions(typed: str, names: list[str]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=name, value=name) for name in best(typed, names, SELECT_LIMIT)]


async def _run_by(interaction: Interaction) -> dict[str, int]:
    """Return the ids of the caller's campaigns here. An ended one may share its name, so it has a number."""
    rows = await overview.run_by(interaction.client.store.direct, interaction.guild_id, interaction.user.id)
    return {f"{name} (ended, {id})" if ended else name: id for id, name, ended in rows}


async def run_by_caller(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return suggestions(typed, list(await _run_by(interaction)))


async def campaign_named(interaction: Interaction, name: str | None) -> int | None:
    if not name:
        return None
    ids = await _run_by(interaction)
    return ids[match_text(name, ids, "campaign of yours")]
