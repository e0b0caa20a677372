from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from bot.store.models import metadata


async def test_the_migrations_make_exactly_the_models(engine):
    def differences(connection):
        context = MigrationContext.configure(connection, opts={"compare_server_default": True})
        return compare_metadata(context, metadata)

    async with engine.connect() as connection:
        assert await connection.run_sync(differences) == []
