"""Alembic's entry point. `bot.store.database` supplies the connection, and owns its transaction."""

from alembic import context

from bot.store.models import metadata

context.configure(connection=context.config.attributes["connection"], target_metadata=metadata)
with context.begin_transaction():
    context.run_migrations()
