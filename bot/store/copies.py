"""Copying a whole store. Whatever it is copied from, a copy is one SQLite file."""

import asyncio
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from sqlalchemy import URL, MetaData, Table, func, select

from bot.store import versions
from bot.store.database import LOCK_WAIT_SECONDS, Database
from bot.store.transactions import Reader, Writer
from bot.store.troubles import explained
from rules.refusals import Refusal

_ROWS_AT_ONCE = 200
_OWNER_ONLY = 0o600


def sqlite_url(file: Path) -> str:
    return URL.create("sqlite+aiosqlite", database=str(file)).render_as_string()


def make_private(file: Path) -> None:
    """Create the file, if need be, for its owner alone: it holds secret orders and dice seeds."""
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        if not file.is_file():
            file.touch(_OWNER_ONLY, exist_ok=False)
    except OSError as error:
        reason = "a folder has that name" if file.is_dir() else str(error.strerror).lower()
        if any(parent.is_file() for parent in file.parents):
            reason = "its folder is a file"
        raise Refusal(f"Cannot write to {file}: {reason}. Choose another place.") from None


def unused_name(folder: Path, purpose: str) -> Path:
    stem = f"wego-{datetime.now(UTC):%Y%m%d-%H%M%S}-{purpose}"
    names = (folder / f"{stem}{f'-{n}' if n else ''}.db" for n in count())
    return next(name for name in names if not name.exists())


async def write_copy(source: Database, to: Path) -> None:
    """The store as of one moment. Nothing has the copy's name until the copy is whole."""
    partial = to.with_name(f"{to.name}.partial")
    try:
        make_private(partial)
        partial.write_bytes(b"")
        if source.file:
            await asyncio.to_thread(_copy_pages, source.file, partial)
        else:
            await _dump(source, partial)
        await asyncio.to_thread(_make_standalone, partial)
        partial.replace(to)
    finally:
        if partial.is_file():
            partial.unlink()


def _copy_pages(source: Path, target: Path) -> None:
    def give_up_if_locked(status: int, _left: int, _total: int) -> None:
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise Refusal("Another program has the database locked. Stop it, and try again.")

    with explained(), closing(_connect(source)) as reader, closing(_connect(target)) as writer:
        reader.backup(writer, progress=give_up_if_locked)


async def copy_rows(source: Reader, target: Writer) -> None:
    """Replace all of the target's rows with the source's. Both have the same schema version."""
    await target.begin()
    schema = MetaData()
    await (await target.connection()).run_sync(schema.reflect)
    tables = [table for table in schema.sorted_tables if table.name != "alembic_version"]
    for table in reversed(tables):
        await target.write(table.delete())
    for table in tables:
        rows = await (await source.connection()).stream(select(table))
        async for batch in rows.mappings().partitions(_ROWS_AT_ONCE):
            await target.write(table.insert(), [dict(row) for row in batch])
        if target.dialect == "postgresql":
            await _continue_ids(target, table)


async def _continue_ids(db: Writer, table: Table) -> None:
    if "id" in table.c:
        sequence = func.pg_get_serial_sequence(table.name, "id")
        await db.write(select(func.setval(sequence, func.max(table.c.id))))


async def _dump(source: Database, to: Path) -> None:
    copy = Database(sqlite_url(to))
    try:
        async with source.frozen() as reader, copy.writing() as writer:
            await versions.migrate(writer, str(await versions.of(reader, source.label)))
            await copy_rows(reader, writer)
    finally:
        await copy.close()


def _make_standalone(file: Path) -> None:
    """Out of WAL mode, it is one file, and can be read from a read-only disk."""
    with explained(), closing(_connect(file)) as connection:
        connection.execute("PRAGMA journal_mode=DELETE")


def _connect(file: Path) -> sqlite3.Connection:
    return sqlite3.connect(file, timeout=LOCK_WAIT_SECONDS)


def swap_in(staged: Path, file: Path, kept: Path) -> bool:
    """Put `staged` in the place of `file`, which becomes `kept`. False if there was no `file`."""
    had_store = file.exists()
    if had_store and _in_use(file):
        staged.unlink()
        raise Refusal(f"{file} is in use. Stop the bot, and try again.")
    for suffix in ("", "-wal", "-shm"):
        part = Path(f"{file}{suffix}")
        if part.exists():
            part.replace(f"{kept}{suffix}")
    staged.replace(file)
    return had_store


def _in_use(file: Path) -> bool:
    with closing(sqlite3.connect(file, timeout=0, isolation_level=None)) as connection:
        try:
            connection.execute("PRAGMA locking_mode=EXCLUSIVE")
            connection.execute("BEGIN EXCLUSIVE")
        except sqlite3.DatabaseError as error:
            return error.sqlite_errorname.startswith("SQLITE_BUSY")
    return False
