"""A Postgres of the bot's own, for hosts that set no `DATABASE_URL`."""

from bot.store.embedded.server import postgres

__all__ = ["postgres"]
