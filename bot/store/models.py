"""The tables. Each rule record is a row of JSONB, with the columns that keys and the clock need beside it."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Computed,
    DateTime,
    ForeignKey,
    ForeignKeyConstraint,
    Identity,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    func,
)
from sqlalchemy.dialects.postgresql import ARRAY, JSONB
from sqlalchemy.schema import SchemaItem

metadata = MetaData(
    naming_convention={
        "pk": "%(table_name)s_pk",
        "fk": "%(table_name)s_%(column_0_N_name)s_fk",
        "uq": "%(table_name)s_%(column_0_N_name)s_uq",
        "ix": "%(table_name)s_%(column_0_N_name)s_ix",
    }
)


def _required(name: str, kind: Any, **options: Any) -> Column[Any]:
    return Column(name, kind, nullable=False, **options)


def _campaign(*, primary_key: bool = True) -> Column[int]:
    parent = ForeignKey("campaigns.id", ondelete="CASCADE")
    return Column("campaign_id", BigInteger, parent, primary_key=primary_key, nullable=False)


def _points_at(table: str, column: str, target: str = "id") -> ForeignKeyConstraint:
    return ForeignKeyConstraint(["campaign_id", column], [f"{table}.campaign_id", f"{table}.{target}"])


campaigns = Table(
    "campaigns",
    metadata,
    Column("id", BigInteger, Identity(), primary_key=True),
    _required("guild", BigInteger, index=True),
    _required("name", Text),
    _required("system", Text),
    # The channel in which the bot opens threads. Null for a campaign that lives in single threads.
    Column("channel", BigInteger),
    _required("ended", Boolean),
    *(_required(name, Integer) for name in ("entries", "public_entries", "next_id")),
    *(_required(name, BigInteger) for name in ("draws", "hidden_draws")),
)

places = Table(
    "places",
    metadata,
    _campaign(),
    Column("key", Text, primary_key=True),
    Column("channel", BigInteger, unique=True),
    # Only threads that the bot opens have a title.
    Column("title", Text),
    Column("board_channel", BigInteger),
    Column("board_message", BigInteger),
    # The entry that the status post should show, the one it does, and when an edit may next be tried.
    _required("board_wanted", Integer, server_default="0"),
    _required("board_shown", Integer, server_default="0"),
    _required("board_due", DateTime(timezone=True), server_default=func.now()),
    # Of what the status post shows, if that is known.
    Column("board_checksum", BigInteger),
)
Index("places_stale_ix", places.c.board_due, postgresql_where=places.c.board_wanted > places.c.board_shown)

journal = Table(
    "journal",
    metadata,
    _campaign(),
    Column("seq", Integer, primary_key=True),
    # What players see. It counts only public entries, so a gap never gives away a secret one.
    Column("number", Integer),
    _required("cause", Text),
    Column("member", Integer),
    _required("at", BigInteger),
    # Its events, as `packing` compresses them.
    _required("told", LargeBinary),
    # For each dice secret that was used: its id, and its counter before the first draw.
    _required("draws", JSONB),
    # Everyone in the audience of any secret event, so that a page of the log needs no scan.
    _required("insiders", ARRAY(Integer)),
    Column("undoes", Integer),
    # The scenes of its events, if they have any, and the tag of the first event.
    Column("scenes", ARRAY(Text)),
    _required("opening", Text),
    UniqueConstraint("campaign_id", "cause"),
    UniqueConstraint("campaign_id", "number"),
    _points_at("members", "member"),
    # For /recap and /privacy. Without it, deleting a campaign reads its journal once for each member.
    Index(None, "campaign_id", "member", "seq"),
)
Index(
    "journal_undoes_ix",
    journal.c.campaign_id,
    journal.c.undoes,
    unique=True,
    postgresql_where=journal.c.undoes.is_not(None),
)

words = Table(
    "words",
    metadata,
    _campaign(),
    Column("seq", Integer, primary_key=True),
    Column("position", Integer, primary_key=True),
    _required("text", Text),
    _points_at("journal", "seq", "seq"),
)

patches = Table(
    "patches",
    metadata,
    _campaign(),
    Column("seq", Integer, primary_key=True),
    _required("scopes", ARRAY(Integer)),
    _required("patch", JSONB),
    # Set on those from release 0.1.0, whose Undo buttons hold a `seq` and no key.
    Column("named_by_seq", Boolean),
    _points_at("journal", "seq", "seq"),
)

outbox = Table(
    "outbox",
    metadata,
    Column("id", BigInteger, Identity(), primary_key=True),
    _campaign(primary_key=False),
    _required("lane", Text),
    _required("post", JSONB),
    _required("made", DateTime(timezone=True), server_default=func.now()),
    # Whoever is sending a row holds it by putting this in the future.
    _required("due", DateTime(timezone=True), server_default=func.now()),
    _required("attempts", Integer, server_default="0"),
    Column("trouble", Text),
    Index(None, "campaign_id", "lane", "id"),
)

# Where each public entry was first posted, so that a recap can link to it.
links = Table(
    "links",
    metadata,
    _campaign(),
    Column("number", Integer, primary_key=True),
    _required("channel", BigInteger),
    _required("message", BigInteger),
)

memos = Table("memos", metadata, Column("key", Text, primary_key=True), _required("value", Text))

# Who and what has been erased, by a hash, so that a restore can erase it again.
erasures = Table(
    "erasures", metadata, Column("key", Text, primary_key=True), Column("at", BigInteger, primary_key=True)
)

# The servers that have campaigns but no longer have the bot, and when that was first seen.
departures = Table(
    "departures",
    metadata,
    Column("guild", BigInteger, primary_key=True, autoincrement=False),
    _required("at", BigInteger),
)

# Each table of records, with the columns that are copied from attributes of the same name.
RECORD_TABLES: dict[str, tuple[str, ...]] = {}


def _generated(name: str, kind: Any = Text, source: str = "") -> Column[Any]:
    """Return a column for hosts to query, which Postgres copies from the record. The bot never reads it."""
    source = source or f"state ->> '{name}'"
    return Column(name, kind, Computed(source if kind is Text else f"({source})::bigint", persisted=True))


def written_columns(table: Table) -> list[str]:
    """Return the names of all but the generated columns."""
    return [str(column.name) for column in table.c if column.computed is None]


def _records(name: str, *extras: SchemaItem) -> Table:
    # SQLAlchemy's own kind of string is slow to turn into JSON.
    RECORD_TABLES[name] = tuple(
        str(each.name) for each in extras if isinstance(each, Column) and each.computed is None
    )
    key = Column("id", Integer, primary_key=True)
    return Table(
        name, metadata, _campaign(), key, _required("kind", Text), _required("state", JSONB), *extras
    )


members = _records("members", _required("user", BigInteger), UniqueConstraint("campaign_id", "user"))
seals = _records("seals")
choices = _records("choices", Column("owner", Integer), _points_at("members", "owner"))
deadlines = _records(
    "deadlines",
    _required("at", BigInteger, index=True),
    _generated("subject", BigInteger),
    _generated("alarm", source="state -> 'alarm' ->> 'tag'"),
)
facts = _records("facts")
gangs = _records(
    "gangs",
    Column("boss", Integer),
    _generated("name"),
    _generated("house"),
    _generated("credits", BigInteger),
    _points_at("members", "boss"),
)
fighters = _records(
    "fighters",
    _required("gang", Integer),
    Column("player", Integer),
    _generated("name"),
    _generated("class", source="state ->> 'role'"),
    _generated("status"),
    _generated("xp", BigInteger),
    _points_at("gangs", "gang"),
    _points_at("members", "player"),
)
battles = _records("battles")
combatants = _records(
    "combatants", _required("battle", Integer), _points_at("battles", "battle"), _points_at("fighters", "id")
)
hexes = _records("hexes", Column("owner", Integer), _points_at("gangs", "owner"))
sheets = _records("sheets", Column("player", Integer), _points_at("members", "player"))
turns = _records(
    "turns", _required("number", Integer), _generated("phase"), UniqueConstraint("campaign_id", "number")
)
orders = _records(
    "orders",
    _required("turn", Integer),
    _required("gang", Integer),
    UniqueConstraint("campaign_id", "turn", "gang"),
    _points_at("turns", "turn"),
    _points_at("gangs", "gang"),
)
