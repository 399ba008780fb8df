"""One bot at a time on an SQLite file. Two would each send the letters of the other."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from bot.store.database import parse_url, sqlite_file
from rules.refusals import Refusal

log = logging.getLogger(__name__)


@contextmanager
def occupied(url: str, *, live: bool) -> Iterator[None]:
    """A live bot shares with nobody. Local tables may share with each other, and are warned.

    The lock is SQLite's own, on an empty file beside the store, because that works on every
    system and ends with the process, however it dies.
    """
    with ExitStack() as held:
        if file := sqlite_file(parse_url(url)):
            # If the folder cannot be written to, opening the store says so in better words.
            with suppress(OSError, sqlite3.Error):
                _take(file, held, live=live)
        yield


def _take(file: Path, held: ExitStack, *, live: bool) -> None:
    lock = Path(f"{file.resolve()}.lock")
    lock.parent.mkdir(parents=True, exist_ok=True)
    connection = held.enter_context(closing(sqlite3.connect(lock, timeout=0, isolation_level=None)))
    # This reads, which only a live bot's exclusive lock prevents.
    if not _granted(connection, "PRAGMA journal_mode=OFF"):
        raise Refusal(
            f"Another bot is already running on {file}. Stop it first, or use another file. "
            "Several processes need PostgreSQL."
        )
    if _granted(connection, "BEGIN EXCLUSIVE" if live else "BEGIN IMMEDIATE"):
        held.callback(_tidy, lock)
    elif live:
        raise Refusal(f"A local table (wego play) is already using {file}. Close it first.")
    else:
        log.warning("Another bot is already using %s. Each may get the other's messages.", file)


def _granted(connection: sqlite3.Connection, statement: str) -> bool:
    try:
        connection.execute(statement)
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        return False
    return True


def _tidy(lock: Path) -> None:
    with suppress(OSError):  # Windows keeps a file that is open.
        lock.unlink()
