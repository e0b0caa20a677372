"""The Necromunda game in Discord."""
