"""The `hivepost` command. Each module here adds its commands, and imports what they need only as they run."""

from bot.cli import dice, hosting, odds, simulate, verify
from bot.cli.groups import app

__all__ = ["app", "dice", "hosting", "odds", "simulate", "verify"]
