"""Connecting to PostgreSQL with a URL as hosts hand them out, directly or through a pooler."""

import logging
import os
from typing import Any
from urllib.parse import urlencode

from sqlalchemy import URL, event, exc, func, select
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.store.troubles import TRANSACTION_MODE, Unavailable, explained
from rules.names import quoted
from rules.refusals import Refusal

log = logging.getLogger(__name__)

# A URL's options are libpq's. SQLAlchemy takes these, and asyncpg the next, in a URL of its own.
_FOR_SQLALCHEMY = {
    *("host", "port", "user", "password", "database"),
    *("prepared_statement_cache_size", "command_timeout", "direct_tls", "servicefile"),
}
_FILES = ("sslcert", "sslkey", "sslrootcert", "sslcrl")
_FOR_ASYNCPG = {
    *_FILES,
    *("sslmode", "sslpassword", "sslnegotiation", "passfile", "service", "dbname"),
    *("ssl_min_protocol_version", "ssl_max_protocol_version", "target_session_attrs"),
    *("krbsrvname", "gsslib", "application_name", "options"),
}
# These tune other drivers, and change neither where the data goes nor who can read it.
_NEEDLESS = {
    *("keepalives", "keepalives_idle", "keepalives_interval", "keepalives_count"),
    *("tcp_user_timeout", "client_encoding", "fallback_application_name", "sslsni"),
    *("sslcompression", "connection_limit", "pool_timeout", "pgbouncer", "supa", "timeout"),
}
_USUAL = {"schema": ("public",), "gssencmode": ("disable", "prefer")}
_SSL_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")
_SSL_WORDS = {"true": "require", "1": "require", "false": "disable", "0": "disable"}


def engine_for(url: URL, wait_seconds: int, **how: Any) -> AsyncEngine:
    """`wait_seconds` is for a lock and, unless the URL says otherwise, for a connection."""
    if "@" in f"{url.host}{url.database}":
        raise Refusal("The database's URL has an @ too many. In a password, write it as %40.")
    given = {name: values[-1] for name, values in url.normalized_query.items()}
    plain = url.difference_update_query(given.keys() - _FOR_SQLALCHEMY)
    # Otherwise asyncpg sets a timer for each statement, and the local table waits for every timer.
    arguments = _connect_arguments(given, wait_seconds) | {"max_cached_statement_lifetime": 0}
    try:
        engine = create_async_engine(plain, pool_pre_ping=True, connect_args=arguments, **how)
    except ModuleNotFoundError:
        raise Refusal("PostgreSQL needs its driver. Install wego-bot[postgres].") from None
    except (exc.ArgumentError, ValueError):
        raise Refusal("The options after the ? in the database's URL cannot be read.") from None

    # PgBouncer turns away a client that sends this as it connects.
    @event.listens_for(engine.sync_engine, "connect")
    def limit_waits(connection: Any, _record: object) -> None:
        connection.run_async(lambda raw: raw.execute(f"SET lock_timeout = '{wait_seconds}s'"))

    return engine


async def require_sessions(engine: AsyncEngine) -> None:
    """A pooler in transaction mode lends two clients one session, and so the same locks."""
    with explained():
        async with engine.connect() as one, engine.connect() as other:
            sessions = set()
            for connection in (one, other):
                sessions.add(await connection.scalar(select(func.pg_backend_pid())))
                await connection.rollback()
    if len(sessions) == 1:
        raise Unavailable(TRANSACTION_MODE)


def _connect_arguments(given: dict[str, str], wait_seconds: int) -> dict[str, Any]:
    options = {"application_name": "wego", **given}
    _seconds(options, "command_timeout")
    arguments: dict[str, Any] = {"timeout": _seconds(options, "connect_timeout") or wait_seconds}
    _settle_tls(options, arguments)
    for name in options.keys() - _FOR_SQLALCHEMY - _FOR_ASYNCPG - _NEEDLESS:
        if options[name] not in _USUAL.get(name, ()):
            raise Refusal(f"The bot cannot use {quoted(name)} in the database's URL. Remove it.")
    passed_on = {name: value for name, value in options.items() if name in _FOR_ASYNCPG}
    return arguments | {"dsn": f"postgresql://?{urlencode(passed_on)}"}


def _seconds(options: dict[str, str], name: str) -> float:
    seconds = options.pop(name, "0")
    if not seconds.replace(".", "", 1).isdecimal():
        raise Refusal(f"{name} in the database's URL is a number of seconds.")
    return float(seconds)


def _settle_tls(options: dict[str, str], arguments: dict[str, Any]) -> None:
    if mode := options.pop("ssl", None):
        options.setdefault("sslmode", _SSL_WORDS.get(mode.lower(), mode))
    if options.get("sslmode", "prefer").replace("_", "-") not in _SSL_MODES:
        raise Refusal(f"sslmode in the database's URL is one of {', '.join(_SSL_MODES)}.")
    if options.get("sslrootcert") == "system":
        del options["sslrootcert"]
        options["sslmode"] = "verify-full"
        arguments["ssl"] = True  # asyncpg's way to verify in full with the system's certificates
    for name in _FILES:
        if name in options and not os.access(options[name], os.R_OK):
            raise Refusal(f"Cannot read {options[name]}, the {name} in the database's URL.")
    if options.pop("channel_binding", "") == "require" and options.get("sslmode") != "verify-full":
        log.warning(
            "The PostgreSQL driver has no channel_binding, so the bot connects without it. "
            "To be as sure of the server, put sslmode=verify-full&sslrootcert=system in the URL."
        )
