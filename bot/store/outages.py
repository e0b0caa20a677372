"""Telling a database that is away from a fault in the bot."""

import aiohttp
import asyncpg
from sqlalchemy import exc

_AWAY = (
    ConnectionError,
    # The socket of a stopped server.
    FileNotFoundError,
    exc.TimeoutError,
    asyncpg.PostgresConnectionError,
    asyncpg.OperatorInterventionError,
)


def is_outage(error: BaseException) -> bool:
    if isinstance(error, exc.DBAPIError):
        cause = error.orig and error.orig.__cause__
        return error.connection_invalidated or isinstance(cause, _AWAY)
    return isinstance(error, _AWAY) and not isinstance(error, aiohttp.ClientError)
