"""Upgrade stored fields to version 3"""

from alembic import op

from bot.store.table_upgrades import upgrade_tables

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    upgrade_tables(op.get_bind(), 3)
