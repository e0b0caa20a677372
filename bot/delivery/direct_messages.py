"""Direct messages, for players who would rather not be mentioned.

One waits in its post's lane, behind that post, so the thread that it points to is there by then.
"""

from dataclasses import replace

import discord

from bot.delivery import destinations, payloads
from bot.delivery.send_failures import is_refusal
from bot.store.outbox import Claim
from bot.ui.text import ping, small

CLOSED = "Your DMs are closed to Hivepost, so this mention stands in. /reminders can change that."
LOOK_BACK = 50


async def send(client: discord.Client, user: int, channel: int, claim: Claim) -> None:
    """Send the DM once. If Discord won't have it, mention the player in the thread instead."""
    post = replace(claim.post, text=f"{claim.post.text}\nPlay in <#{channel}>, or see /todo there.")
    try:
        inbox = await client.create_dm(discord.Object(user))
        earlier = [each async for each in inbox.history(limit=LOOK_BACK)] if claim.attempts > 1 else []
        arguments = await payloads.post_arguments(post)
        if all(each.content != arguments["content"] for each in earlier):
            await inbox.send(nonce=str(claim.id), **arguments)
    except discord.HTTPException as error:
        if not is_refusal(error):
            raise
        mention = replace(claim.post, text=f"{ping(user)} {CLOSED}", marker=small(f"call {claim.id}"))
        await destinations.send(client, channel, replace(claim, post=mention))
