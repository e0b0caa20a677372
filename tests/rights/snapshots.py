"""Putting the whole database back as it was, which is far quicker than building a scene again."""

from bot.store.models import metadata, written_columns

_TABLES = [table.name for table in metadata.sorted_tables]
_READ = "SELECT " + ", ".join(f"ARRAY(SELECT t::text FROM {name} t) AS {name}" for name in _TABLES)


class Snapshots:
    """Takes a bare asyncpg connection. Rows go back in any order, so it checks no keys."""

    def __init__(self, connection):
        self._connection = connection

    async def take(self):
        return {name: set(rows) for name, rows in (await self._connection.fetchrow(_READ)).items()}

    async def restore(self, snapshot):
        """Return the names of the tables that had changed."""
        now = await self.take()
        changed = [name for name in _TABLES if now[name] != snapshot[name]]
        steps = ["SET LOCAL session_replication_role = replica", "SET LOCAL synchronous_commit = off"]
        for name in changed:
            before, after = snapshot[name], now[name]
            if added := after - before:
                steps.append(f"DELETE FROM {name} t WHERE t::text = ANY({_array(added)})")
            if lost := before - after:
                columns = ", ".join(f'"{each}"' for each in written_columns(metadata.tables[name]))
                source = f"unnest({_array(lost)}::{name}[])"
                steps.append(f"INSERT INTO {name} ({columns}) SELECT {columns} FROM {source}")
        if changed:
            await self._connection.execute("; ".join(steps))
        return changed


def _array(rows):
    return "ARRAY[" + ", ".join(f"$row${row}$row$" for row in rows) + "]"
