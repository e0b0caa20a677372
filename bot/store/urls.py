"""Reading `DATABASE_URL`."""

import ssl
from urllib.parse import parse_qsl, urlencode, urlsplit

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from bot.runtime.errors import StartupError

DRIVER = "postgresql+asyncpg"
_ADDRESS_OPTIONS: tuple[str, ...] = ("host", "port")
# Hosting services put these in the URLs that they hand out, and asyncpg knows neither.
_IGNORED_OPTIONS = ("channel_binding", "connect_timeout")


def parse_url(typed: str) -> URL:
    """Read a URL as `psql` would. A refusal never repeats it, since it holds a password."""
    refusal = StartupError(
        "DATABASE_URL must look like postgres://user:password@host:5432/database, "
        "with any @ in the password written as %40."
    )
    try:
        url = make_url(typed.strip())
        port = int(str(url.query.get("port", url.port or 5432)))
    except (ArgumentError, ValueError):
        raise refusal from None
    stray_at = "@" in f"{url.host}{url.database}{''.join(url.query)}"
    if url.get_backend_name() not in ("postgres", "postgresql") or stray_at or not 0 < port < 2**16:
        raise refusal
    options = {key: value for key, value in url.query.items() if key not in _IGNORED_OPTIONS}
    query = {key: options.pop(key) for key in _ADDRESS_OPTIONS if key in options}
    if options:
        # asyncpg understands sslmode and its kin only inside a connection string.
        query["dsn"] = f"postgresql://?{urlencode(options, doseq=True)}"
    return url.set(drivername=DRIVER, query=query)


def tls_options(url: URL) -> dict[str, ssl.SSLContext]:
    """Return what asyncpg needs for `sslrootcert=system`, which it would take for a file's name."""
    typed = dict(parse_qsl(urlsplit(str(url.query.get("dsn", ""))).query))
    if typed.get("sslrootcert") != "system":
        return {}
    if typed.get("sslmode", "verify-full") != "verify-full":
        raise StartupError("With sslrootcert=system in DATABASE_URL, sslmode must be verify-full.")
    context = ssl.create_default_context()
    if certificate := typed.get("sslcert"):
        try:
            context.load_cert_chain(certificate, typed.get("sslkey"), typed.get("sslpassword", ""))
        except OSError as error:
            raise StartupError(f"Can't read the sslcert or sslkey in DATABASE_URL: {error}.") from None
    return {"ssl": context}
