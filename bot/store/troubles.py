"""Telling the database's own troubles from the bot's faults."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import exc

from rules.refusals import Refusal

BUSY = "is busy with another program's work"
# By the start of SQLite's name for the error, or of PostgreSQL's SQLSTATE.
_CAUSES = {
    ("SQLITE_FULL", "53100"): "is on a disk that is full",
    ("SQLITE_BUSY", "SQLITE_LOCKED", "55P03", "40"): BUSY,
    ("SQLITE_READONLY", "SQLITE_PERM", "25006", "42501"): "cannot be written to",
    ("SQLITE_CANTOPEN",): "cannot be opened for writing",
    ("SQLITE_IOERR", "58"): "is on a disk that is full or failing",
    ("SQLITE_CORRUPT", "SQLITE_NOTADB", "XX"): "is damaged, or is not a database",
    ("28",): "refused the user name or password",
    ("3D",): "does not exist on that server",
    ("08", "53", "57"): "cannot be reached",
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
    if isinstance(error, exc.TimeoutError):
        return "is too busy"
    original = getattr(error, "orig", error)
    code = getattr(original, "sqlite_errorname", None) or getattr(original, "sqlstate", None) or ""
    for starts, cause in _CAUSES.items():
        if code.startswith(starts):
            return cause
    if isinstance(original, OSError) or getattr(error, "connection_invalidated", False):
        return "cannot be reached"
    return None
