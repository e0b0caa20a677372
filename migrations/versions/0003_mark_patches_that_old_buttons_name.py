"""Mark the undo patches that the buttons of release 0.1.0 name by `seq`"""

from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.execute("ALTER TABLE patches ADD named_by_seq boolean")
    op.execute("UPDATE patches SET named_by_seq = true")
