"""The Discord bot: commands, storage and delivery around the rules."""
