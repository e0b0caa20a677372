"""What a call to Discord may raise."""

import aiohttp
import discord

UNREACHABLE = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
