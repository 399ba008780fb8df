"""Telling the database's own troubles from the bot's faults."""

import socket
import ssl
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import exc

from rules.refusals import Refusal

DAMAGED = "is damaged, or is not a database"
BUSY = "is busy with another program's work"
_WRONG_PASSWORD = "refused the user name or password"
_NO_SUCH_DATABASE = "does not exist on that server"
_NO_CONNECTIONS = "has no connection to spare"
TRANSACTION_MODE = "is behind a pooler in transaction mode, and the bot needs session mode"
# By the start of SQLite's name for the error, or of PostgreSQL's SQLSTATE.
_CAUSES = {
    ("SQLITE_FULL", "53100"): "is on a disk that is full",
    ("SQLITE_BUSY", "SQLITE_LOCKED", "55P03", "40"): BUSY,
    ("SQLITE_READONLY", "SQLITE_PERM", "25006", "42501"): "cannot be written to",
    ("SQLITE_CANTOPEN",): "cannot be opened: this user may not read it, or write to its folder",
    ("SQLITE_IOERR", "58"): "is on a disk that is full or failing",
    ("SQLITE_CORRUPT", "SQLITE_NOTADB", "XX"): DAMAGED,
    ("28",): _WRONG_PASSWORD,
    ("3D",): _NO_SUCH_DATABASE,
    ("3F",): "has no schema that this user may use",
    ("42P05", "26000"): TRANSACTION_MODE,
    ("53300",): _NO_CONNECTIONS,
    ("57P03",): "is starting up or shutting down",
    ("08", "53", "57"): "cannot be reached",
}
# A pooler gives one code for everything, and the driver's own refusals have none.
_VAGUE_CODES = ("08P01", "28000", "42501", "42704", "22000", "22023", "XX000", "")
_CAUSES_BY_WORDS = {
    ("authentication failed", "no such user", "user not found"): _WRONG_PASSWORD,
    ("no such database",): _NO_SUCH_DATABASE,
    ("max_client_conn", "max clients", "query_wait_timeout"): _NO_CONNECTIONS,
    ("pg_hba.conf",): "does not let this user in from this machine, or not without sslmode=require",
    ("permission denied for database",): "does not let this user connect",
    ("ssl required", "connection is insecure"): "needs sslmode=require in its URL",
    ("rejected ssl upgrade",): "has no TLS, which the sslmode in its URL demands",
    ("root certificate file",): "needs sslrootcert in its URL: a file, or the word system",
    ("startup parameter", "configuration parameter"): "does not take the options in its URL",
}


class Unavailable(Refusal):
    """The database could not do its work, through no fault of the command."""

    def __init__(self, cause: str) -> None:
        super().__init__(
            f"The bot's database {cause}, so that was not done. Try again, and if this goes on "
            "tell whoever runs the bot."
        )
        self.cause = cause


@contextmanager
def explained() -> Iterator[None]:
    """Turns the database's own troubles into a refusal. A fault of the bot's passes through."""
    try:
        yield
    except Exception as error:
        cause = _cause_of(error)
        if cause is None:
            raise
        raise Unavailable(cause) from error


def _cause_of(error: Exception) -> str | None:
    if isinstance(error, UnicodeDecodeError) and error.object.startswith(b"malformed database"):
        return DAMAGED  # SQLite's own message, which quotes the bad byte
    if isinstance(error, exc.TimeoutError):
        return "is too busy"
    original = getattr(error, "orig", error)
    code = getattr(original, "sqlite_errorname", None) or getattr(original, "sqlstate", None) or ""
    of_the_server = _is_from(original, "asyncpg") or _is_from(original.__cause__, "asyncpg")
    if code in _VAGUE_CODES and (of_the_server or isinstance(original, ConnectionError)):
        for words, cause in _CAUSES_BY_WORDS.items():
            if any(each in str(original).lower() for each in words):
                return cause
    for starts, cause in _CAUSES.items():
        if code.startswith(starts):
            return cause
    return (
        "cannot be reached"
        if getattr(error, "connection_invalidated", False)
        else _of_the_way_there(original)
    )


def _of_the_way_there(error: BaseException) -> str | None:
    match error:
        case socket.gaierror():
            return "is on a host whose name cannot be found"
        case ssl.SSLCertVerificationError():
            return "has a TLS certificate that could not be verified"
        case ssl.SSLError():
            return "cannot be reached over TLS with the certificates in its URL"
        case OSError():
            return "cannot be reached"
    # By name, because the driver is an extra.
    names = {type(each).__name__ for each in (error, error.__cause__)}
    if names & {"ClientConfigurationError", "TargetServerAttributeNotMatched"}:
        return "cannot be used with the options in its URL"
    return None


def _is_from(error: BaseException | None, package: str) -> bool:
    return type(error).__module__.partition(".")[0] == package
