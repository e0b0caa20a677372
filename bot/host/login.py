"""Logging in to Discord, with each failure as one line that says what to do."""

import asyncio
import logging

import aiohttp
import discord

from bot.host.settings import Settings
from bot.runtime.errors import StartupError

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    manage_threads=True,
    manage_webhooks=True,
    create_public_threads=True,
    create_private_threads=True,
    send_messages_in_threads=True,
    pin_messages=True,
)

_GET_A_TOKEN = (
    "Open https://discord.com/developers/applications, choose or make an application, "
    "press Reset Token on its Bot page, and put DISCORD_TOKEN=the-token in a file named .env here."
)
BAD_TOKEN = f"Discord refused DISCORD_TOKEN. {_GET_A_TOKEN}"
_SPARE_SESSIONS = 50


def token_in(settings: Settings) -> str:
    if not settings.discord_token:
        raise StartupError(f"DISCORD_TOKEN isn't set. {_GET_A_TOKEN} Or try `hivepost demo` without one.")
    return settings.discord_token.get_secret_value()


def invite(bot: discord.Client) -> str:
    assert bot.application_id is not None
    return discord.utils.oauth_url(bot.application_id, permissions=PERMISSIONS)


async def log_in(bot: discord.Client, token: str) -> None:
    if not token.isprintable():
        raise StartupError(BAD_TOKEN)
    try:
        await bot.login(token)
    except discord.LoginFailure:
        raise StartupError(BAD_TOKEN) from None
    except discord.RateLimited as limit:
        raise StartupError(
            f"Discord allows this host no login for {limit.retry_after:.0f} seconds."
        ) from None
    except (aiohttp.ClientError, discord.HTTPException, TimeoutError) as error:
        cause = " ".join(str(error).split())[:300] or "no answer"
        raise StartupError(f"Can't log in to Discord: {cause}") from None


async def wait_for_session_quota(bot: discord.Client) -> None:
    """Wait before connecting if half of the day's gateway sessions are spent, so that the rest last.

    Discord resets the token of a bot that runs out, as one would in a crash loop. Discord keeps the
    count, so this holds however the process died, and with no disk to remember it on.
    """
    try:
        *_, limit = await bot.http.get_bot_gateway()
    except discord.NotFound:
        return  # A proxy that holds the gateway session itself need not offer this route.
    except discord.RateLimited as refused:
        log.warning("Discord allows no connection for %.0f seconds. Waiting.", refused.retry_after)
        await asyncio.sleep(refused.retry_after)
        await wait_for_session_quota(bot)
        return
    if limit["remaining"] < limit["total"] / 2:
        seconds = limit["reset_after"] / 1000 / max(limit["remaining"] - _SPARE_SESSIONS, 1)
        log.warning("Only %d logins are left for today. Waiting %.0f seconds.", limit["remaining"], seconds)
        await asyncio.sleep(seconds)
