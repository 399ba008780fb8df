"""Connections to the store, on SQLite or PostgreSQL."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from sqlalchemy import URL, create_engine, event, exc, make_url
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.store import postgres
from bot.store.transactions import Reader, Scribe, Writer
from bot.store.troubles import explained
from rules.refusals import Refusal

LOCK_WAIT_SECONDS = 10
_ENGINE: dict[str, Any] = {"hide_parameters": True, "pool_size": 16, "max_overflow": 0}
_PRAGMAS = ("synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")


class Database:
    """The store at one URL."""

    def __init__(self, url: str) -> None:
        self.url = parse_url(url)
        self.file = sqlite_file(self.url)
        self.scribe: Scribe | None
        if self.file:
            self.engine, self.scribe = _sqlite_engines(self.url)
        else:
            self.engine = postgres.engine_for(self.url, LOCK_WAIT_SECONDS, **_ENGINE)
            self.scribe = None
        self._server_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @property
    def label(self) -> str:
        """Where it is, without any password."""
        if self.file:
            return str(self.file)
        host = self.url.host or self.url.query.get("host") or "this machine"
        port = f":{self.url.port}" if self.url.port else ""
        return f"{self.url.database or self.url.username} on {host}{port}"

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Reader]:
        async with self._holding() as held:
            yield Reader(partial(self._connect, held), self.scribe)

    @asynccontextmanager
    async def frozen(self) -> AsyncIterator[Reader]:
        """Reads that all see the store as it was at one moment."""
        start = "BEGIN" if self.file else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
        async with self._holding() as held:
            reader = Reader(partial(self._connect, held))
            await (await reader.connection()).exec_driver_sql(start)
            yield reader

    @asynccontextmanager
    async def writing(self, guild: int | None = None) -> AsyncIterator[Writer]:
        """A transaction. Given a server, it is the only one at work on that server's game."""
        async with self._holding() as held:
            if guild is not None:
                await held.enter_async_context(self._server_locks.setdefault(guild, asyncio.Lock()))
            writer = Writer(partial(self._connect, held), self.scribe, held)
            if guild is not None:
                await writer.lock(guild)
            yield writer
            await writer.commit()

    async def require_sessions(self) -> None:
        """A running bot's claims on fights are locks that last as long as a session."""
        if not self.file:
            await postgres.require_sessions(self.engine)

    async def use_wal(self) -> None:
        """The file keeps this mode. A backup that is only being read is never put in it."""
        async with self.reading() as db:
            await (await db.connection()).exec_driver_sql("PRAGMA journal_mode=WAL")

    async def close(self) -> None:
        await self.engine.dispose()
        if self.scribe:
            await self.scribe.close()

    @asynccontextmanager
    async def _holding(self) -> AsyncIterator[AsyncExitStack]:
        with explained():
            async with AsyncExitStack() as held:
                yield held

    async def _connect(self, held: AsyncExitStack) -> AsyncConnection:
        """Whatever is not committed when it is let go is rolled back."""
        return await held.enter_async_context(self.engine.connect())


def parse_url(url: str) -> URL:
    try:
        return make_url(url)
    except (exc.ArgumentError, ValueError):
        raise Refusal(
            "The database's URL cannot be read. Write it like postgresql://user:password@host/wego."
        ) from None


def sqlite_file(url: URL) -> Path | None:
    if url.get_backend_name() != "sqlite":
        return None
    if url.database in (None, "", ":memory:"):
        raise Refusal("An SQLite database needs a file. Give its path.")
    file = Path(str(url.database))
    if file.is_dir():
        raise Refusal(f"{file} is a folder. Name the database's file, such as {file / 'wego.db'}.")
    return file


def _sqlite_engines(url: URL) -> tuple[AsyncEngine, Scribe]:
    options = {"connect_args": {"isolation_level": None, "timeout": LOCK_WAIT_SECONDS}, **_ENGINE}
    try:
        engine = create_async_engine(url, pool_reset_on_return=None, **options)
    except (exc.ArgumentError, ValueError):
        raise Refusal("That SQLite URL cannot be read. Give the file's path by itself.") from None
    scribe = Scribe(create_engine(url.set(drivername="sqlite"), **options))
    for each in (engine.sync_engine, scribe.engine):
        event.listen(each, "connect", _configure_sqlite)
    return engine, scribe


def _configure_sqlite(connection: Any, _record: object) -> None:
    # One byte that is not UTF-8 must not fail a whole query. A value's checksum will notice it.
    driver = getattr(connection, "driver_connection", connection)
    driver.text_factory = partial(str, encoding="utf-8", errors="replace")
    cursor = connection.cursor()
    for pragma in _PRAGMAS:
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()
