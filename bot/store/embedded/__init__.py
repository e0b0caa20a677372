"""A Postgres of the bot's own, for hosts that set no `DATABASE_URL`."""

from bot.store.embedded.cluster import cluster_in
from bot.store.embedded.server import postgres

__all__ = ["cluster_in", "postgres"]
