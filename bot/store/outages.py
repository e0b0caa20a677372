"""Telling a database that is away from a fault in the bot."""

from traceback import walk_tb

import asyncpg
from sqlalchemy import exc

_AWAY = (
    asyncpg.PostgresConnectionError,
    asyncpg.OperatorInterventionError,
    # What asyncpg makes of a server that dies between two messages.
    asyncpg.InternalClientError,
)


def is_outage(error: BaseException) -> bool:
    if isinstance(error, exc.DBAPIError):
        cause = error.orig and error.orig.__cause__
        return error.connection_invalidated or isinstance(cause, _AWAY)
    if isinstance(error, OSError):
        # Discord's sockets and the disk raise the same kinds, so go by who raised it.
        return any(name.startswith("asyncpg") for name in _modules_of(error))
    return isinstance(error, (*_AWAY, asyncpg.InterfaceError, exc.TimeoutError))


def _modules_of(error: BaseException) -> list[str]:
    return [frame.f_globals.get("__name__", "") for frame, _ in walk_tb(error.__traceback__)]
