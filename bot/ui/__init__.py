"""How things look in Discord, with no word of any game. Only `options` imports discord.py."""
