"""Compress the journal's events, and give columns to the parts of them that queries need"""

from alembic import op
from pydantic_core import from_json
from sqlalchemy import text

from bot.store.packing import pack
from bot.store.table_upgrades import batches

revision = "0005"
down_revision = "0004"

_WRITE = text("""UPDATE journal
    SET packed = :packed, opening = coalesce(told #>> '{0,event,tag}', ''), scenes = (
        SELECT array_agg(DISTINCT each ->> 'scene') FROM jsonb_array_elements(told) AS each
        WHERE each ->> 'scene' IS NOT NULL
    ) WHERE ctid = :id""")


def upgrade() -> None:
    op.execute("ALTER TABLE journal ADD scenes text[], ADD opening text, ADD packed bytea")
    for rows in batches(op.get_bind(), "journal", "told::text"):
        op.get_bind().execute(_WRITE, [{"id": id, "packed": pack(from_json(told))} for id, told in rows])
    # A change of type writes the table afresh, which gives the old rows' room back to the disk.
    op.execute("ALTER TABLE journal ALTER told TYPE bytea USING packed, DROP packed")
    # This also stops an older process that is still running from adding an entry that is not compressed.
    op.execute("ALTER TABLE journal ALTER opening SET NOT NULL")
