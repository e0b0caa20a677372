"""How things look in Discord, for any game. Only `options` and `errors` import discord.py."""
