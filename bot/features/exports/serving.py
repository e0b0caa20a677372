"""Serving the commands that read or write whole campaigns."""

from collections.abc import Awaitable, Callable

from bot.delivery.answer import Answer
from bot.ui.messages import Message
from bot.ui.options import Interaction

# A queue key that is no channel's or user's id.
_EVERYONE = 0


async def serve_one_at_a_time(
    interaction: Interaction, work: Callable[[list[int]], Awaitable[Message]]
) -> None:
    """Serve `work` by itself, to bound memory use. It adds the campaigns that it posts in to its list."""
    bot, handler = interaction.client, interaction.client.handler
    posted: list[int] = []

    async def reply(answer: Answer) -> None:
        async with handler.long_jobs.turn(interaction.user.id), handler.long_jobs.turn(_EVERYONE):
            message = await work(posted)
        await answer.private(0, message)

    await handler.answer(interaction, reply)
    for campaign in posted:
        await bot.sender.send_posts(campaign)
