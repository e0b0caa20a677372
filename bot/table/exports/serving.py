"""Serving the commands that read or write whole campaigns."""

from collections.abc import Awaitable, Callable

from bot.ui.messages import Message
from bot.ui.options import Interaction

# The key of a line that no channel or user has.
_EVERYONE = 0


async def serve_in_turn(interaction: Interaction, work: Callable[[list[int]], Awaitable[Message]]) -> None:
    """Do one at a time, to bound the memory used. `work` adds the campaigns that it posts in to its list."""
    bot, desk = interaction.client, interaction.client.desk
    posted: list[int] = []
    async with desk.answering(interaction) as answer:
        desk.allowance.spend(interaction.user.id)
        async with desk.lines.turn(interaction.user.id), desk.lines.turn(_EVERYONE):
            message = await work(posted)
        await answer.private(0, message)
    for campaign in posted:
        await bot.sender.send_posts(campaign)
