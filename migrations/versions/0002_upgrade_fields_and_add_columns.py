"""Upgrade stored fields to version 2, and add the columns that hosts query"""

from alembic import op

from bot.store.table_upgrades import upgrade_tables

revision = "0002"
down_revision = "0001"

_GENERATED = {
    "fighters": {
        "name": ("text", "state ->> 'name'"),
        "class": ("text", "state ->> 'role'"),
        "status": ("text", "state ->> 'status'"),
        "xp": ("bigint", "(state ->> 'xp')::bigint"),
    },
    "gangs": {
        "name": ("text", "state ->> 'name'"),
        "house": ("text", "state ->> 'house'"),
        "credits": ("bigint", "(state ->> 'credits')::bigint"),
    },
    "turns": {"phase": ("text", "state ->> 'phase'")},
    "deadlines": {
        "subject": ("bigint", "(state ->> 'subject')::bigint"),
        "alarm": ("text", "state -> 'alarm' ->> 'tag'"),
    },
}


def upgrade() -> None:
    op.drop_column("journal", "version")
    for table, columns in _GENERATED.items():
        added = (
            f"ADD {name} {kind} GENERATED ALWAYS AS ({source}) STORED"
            for name, (kind, source) in columns.items()
        )
        op.execute(f"ALTER TABLE {table} {', '.join(added)}")
    upgrade_tables(op.get_bind(), 2)
