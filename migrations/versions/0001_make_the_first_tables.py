"""Make the first tables"""

from typing import Any

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSONB
from sqlalchemy.schema import SchemaItem

revision = "0001"
down_revision = None

# These helpers repeat those of the models, which may change as a released migration may not.
# Constraints and indexes are named by the models' naming convention.


def _required(name: str, kind: Any, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False, **options)


def _now(name: str) -> sa.Column[Any]:
    return _required(name, sa.DateTime(timezone=True), server_default=sa.text("now()"))


def _campaign(*, primary_key: bool = True) -> sa.Column[Any]:
    parent = sa.ForeignKey("campaigns.id", ondelete="CASCADE")
    return sa.Column("campaign_id", sa.BigInteger, parent, primary_key=primary_key, nullable=False)


def _points_at(table: str, column: str, target: str = "id") -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(["campaign_id", column], [f"{table}.campaign_id", f"{table}.{target}"])


def _records(name: str, *extras: SchemaItem) -> None:
    key = sa.Column("id", sa.Integer, primary_key=True)
    op.create_table(name, _campaign(), key, _required("kind", sa.Text), _required("state", JSONB), *extras)


def upgrade() -> None:
    _create_top_level_tables()
    _create_record_tables()
    _create_journal_tables()
    _create_delivery_tables()


def _create_top_level_tables() -> None:
    op.create_table(
        "campaigns",
        sa.Column("id", sa.BigInteger, sa.Identity(), primary_key=True),
        _required("guild", sa.BigInteger, index=True),
        _required("name", sa.Text),
        _required("system", sa.Text),
        sa.Column("channel", sa.BigInteger),
        _required("ended", sa.Boolean),
        *(_required(name, sa.Integer) for name in ("entries", "public_entries", "next_id")),
        *(_required(name, sa.BigInteger) for name in ("draws", "hidden_draws")),
    )
    op.create_table(
        "departures",
        sa.Column("guild", sa.BigInteger, primary_key=True, autoincrement=False),
        _required("at", sa.BigInteger),
    )
    op.create_table(
        "erasures",
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("at", sa.BigInteger, primary_key=True),
    )
    op.create_table("memos", sa.Column("key", sa.Text, primary_key=True), _required("value", sa.Text))


def _create_record_tables() -> None:
    _records("battles")
    _records("deadlines", _required("at", sa.BigInteger, index=True))
    _records("facts")
    _records("members", _required("user", sa.BigInteger), sa.UniqueConstraint("campaign_id", "user"))
    _records("seals")
    _records("turns", _required("number", sa.Integer), sa.UniqueConstraint("campaign_id", "number"))
    _records("choices", sa.Column("owner", sa.Integer), _points_at("members", "owner"))
    _records("gangs", sa.Column("boss", sa.Integer), _points_at("members", "boss"))
    _records("sheets", sa.Column("player", sa.Integer), _points_at("members", "player"))
    _records(
        "fighters",
        _required("gang", sa.Integer),
        sa.Column("player", sa.Integer),
        _points_at("gangs", "gang"),
        _points_at("members", "player"),
    )
    _records("hexes", sa.Column("owner", sa.Integer), _points_at("gangs", "owner"))
    _records(
        "orders",
        _required("turn", sa.Integer),
        _required("gang", sa.Integer),
        _points_at("gangs", "gang"),
        _points_at("turns", "turn"),
        sa.UniqueConstraint("campaign_id", "turn", "gang"),
    )
    _records(
        "combatants",
        _required("battle", sa.Integer),
        _points_at("battles", "battle"),
        _points_at("fighters", "id"),
    )


def _create_journal_tables() -> None:
    op.create_table(
        "journal",
        _campaign(),
        sa.Column("seq", sa.Integer, primary_key=True),
        sa.Column("number", sa.Integer),
        _required("cause", sa.Text),
        sa.Column("member", sa.Integer),
        _required("at", sa.BigInteger),
        _required("version", sa.SmallInteger),
        _required("told", JSONB),
        _required("draws", JSONB),
        _required("insiders", sa.ARRAY(sa.Integer)),
        sa.Column("undoes", sa.Integer),
        _points_at("members", "member"),
        sa.UniqueConstraint("campaign_id", "cause"),
        sa.UniqueConstraint("campaign_id", "number"),
    )
    op.create_index(None, "journal", ["campaign_id", "member", "seq"])
    undoing = sa.text("undoes IS NOT NULL")
    op.create_index(
        "journal_undoes_ix", "journal", ["campaign_id", "undoes"], unique=True, postgresql_where=undoing
    )
    op.create_table(
        "patches",
        _campaign(),
        sa.Column("seq", sa.Integer, primary_key=True),
        _required("scopes", sa.ARRAY(sa.Integer)),
        _required("patch", JSONB),
        _points_at("journal", "seq", "seq"),
    )
    op.create_table(
        "words",
        _campaign(),
        sa.Column("seq", sa.Integer, primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True),
        _required("text", sa.Text),
        _points_at("journal", "seq", "seq"),
    )


def _create_delivery_tables() -> None:
    op.create_table(
        "links",
        _campaign(),
        sa.Column("number", sa.Integer, primary_key=True),
        _required("channel", sa.BigInteger),
        _required("message", sa.BigInteger),
    )
    op.create_table(
        "outbox",
        sa.Column("id", sa.BigInteger, sa.Identity(), primary_key=True),
        _campaign(primary_key=False),
        _required("lane", sa.Text),
        _required("post", JSONB),
        _now("made"),
        _now("due"),
        _required("attempts", sa.Integer, server_default="0"),
        sa.Column("trouble", sa.Text),
    )
    op.create_index(None, "outbox", ["campaign_id", "lane", "id"])
    op.create_table(
        "places",
        _campaign(),
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("channel", sa.BigInteger, unique=True),
        sa.Column("title", sa.Text),
        sa.Column("board_channel", sa.BigInteger),
        sa.Column("board_message", sa.BigInteger),
        _required("board_wanted", sa.Integer, server_default="0"),
        _required("board_shown", sa.Integer, server_default="0"),
        _now("board_due"),
    )
    stale = sa.text("board_wanted > board_shown")
    op.create_index("places_stale_ix", "places", ["board_due"], postgresql_where=stale)
