"""Distinguishing a database that is away, or that can't save, from a fault in the bot."""

from traceback import walk_tb

import asyncpg
from sqlalchemy import exc

NO_ANSWER = "The database doesn't answer."
DISK_FULL = "The database's disk is full."
READ_ONLY = "The database is read-only."

_CAUSES = {
    asyncpg.DiskFullError: DISK_FULL,
    asyncpg.ReadOnlySQLTransactionError: READ_ONLY,
    asyncpg.TooManyConnectionsError: "The database has no connection to spare.",
}
_AWAY = (
    asyncpg.PostgresConnectionError,
    asyncpg.OperatorInterventionError,
    # What asyncpg makes of a server that dies between two messages.
    asyncpg.InternalClientError,
    *_CAUSES,
)


def is_outage(error: BaseException) -> bool:
    if isinstance(error, exc.DBAPIError):
        return error.connection_invalidated or isinstance(_original(error), _AWAY)
    if isinstance(error, OSError):
        # Discord's sockets and the disk raise the same kinds, so go by who raised it.
        return any(name.startswith("asyncpg") for name in _modules_of(error))
    return isinstance(error, (*_AWAY, asyncpg.InterfaceError, exc.TimeoutError))


def is_from_database(error: BaseException) -> bool:
    return is_outage(error) or isinstance(error, exc.SQLAlchemyError | asyncpg.PostgresError)


def describe(error: BaseException) -> str:
    """Return the cause of a failure as a sentence that anyone may read."""
    if is_outage(error):
        return _CAUSES.get(type(_original(error)), NO_ANSWER)
    return f"It fails with {type(error).__name__}, and the bot's log has the details."


def _original(error: BaseException) -> BaseException | None:
    return error.orig and error.orig.__cause__ if isinstance(error, exc.DBAPIError) else error


def _modules_of(error: BaseException) -> list[str]:
    return [frame.f_globals.get("__name__", "") for frame, _ in walk_tb(error.__traceback__)]
