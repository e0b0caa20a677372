"""Remember what each status post shows"""

from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.execute("ALTER TABLE places ADD board_checksum bigint")
